package dev.halite.postgres.dialect;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Operator;
import dev.halite.postgres.types.PgType;
import dev.halite.sql.session.SessionCalls;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Small expressions that the dialect is built from. */
final class Snippets {
  static final Literal NO_TEXT = new Literal(null, Type.VARCHAR);

  private Snippets() {}

  static Literal text(@Nullable String text) {
    return new Literal(text, Type.VARCHAR);
  }

  static Literal number(long number) {
    return new Literal(number, Type.BIGINT);
  }

  static Literal truth(@Nullable Boolean truth) {
    return new Literal(truth, Type.BOOLEAN);
  }

  static @Nullable String constantText(Expression value) {
    return value instanceof Literal literal && literal.value() instanceof String text ? text : null;
  }

  /** The text for a number, as a CASE, or else {@code otherwise}. */
  static Expression lookUp(
      Expression key, Map<Long, String> texts, Expression otherwise, SessionCalls calls) {
    calls.expect(key, PgType.OID.type());
    Expression number = key.type().isInteger() ? key : calls.cast(key, Type.BIGINT);
    List<Expression> conditions = new ArrayList<>();
    List<Expression> results = new ArrayList<>();
    texts.forEach(
        (candidate, text) -> {
          conditions.add(calls.compare(Operator.EQUAL, calls.repeat(number), number(candidate)));
          results.add(text(text));
        });
    results.add(otherwise);
    return conditions.isEmpty() ? otherwise : calls.choice(conditions, results);
  }

  /** The parts as one text, which is NULL if any is. */
  static Expression joined(SessionCalls calls, Expression... parts) {
    return Arrays.stream(parts)
        .reduce((left, right) -> calls.arithmetic(Operator.CONCATENATE, left, right))
        .orElseThrow();
  }
}
