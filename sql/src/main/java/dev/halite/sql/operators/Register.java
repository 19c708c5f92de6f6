package dev.halite.sql.operators;

import dev.halite.plan.expressions.Expression.Match;
import dev.halite.plan.expressions.Expression.Score;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.ValueReader;
import org.jspecify.annotations.Nullable;

/** The current value of a variable. */
final class Register implements ValueReader {
  @Nullable Object value;
  private final @Nullable Object absent;

  /**
   * In a row that an outer join fills in, MATCH is false and its score is 0, as for a NULL text.
   */
  Register(Variable variable) {
    this.absent =
        variable.value() instanceof Match
            ? (Object) false
            : variable.value() instanceof Score ? (Object) 0.0 : null;
  }

  void clear() {
    value = absent;
  }

  @Override
  public @Nullable Object read() {
    return value;
  }
}
