package dev.halite.sql.binding;

import com.google.common.base.Enums;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.sql.tree.ExpressionNode.FunctionCall;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Binds calls of aggregates, for groups and for windows. */
final class AggregateBinder {
  private AggregateBinder() {}

  /** The aggregate that a call names, or null if it names none. */
  static Aggregate.@Nullable Kind kindOf(FunctionCall call) {
    return Enums.getIfPresent(Aggregate.Kind.class, call.name().toUpperCase(Locale.ROOT)).orNull();
  }

  /** {@code rows} binds what the aggregate reads from each row. */
  static Aggregate bind(Aggregate.Kind kind, FunctionCall call, ExpressionBinder rows) {
    if (call.modifier() == FunctionCall.Modifier.STAR && kind == Aggregate.Kind.COUNT) {
      return Aggregate.COUNT_ROWS;
    }
    Signatures.checkCount(kind.name(), call.arguments(), 1, 1);
    Expression argument = rows.bind(call.arguments().get(0));
    boolean distinct = call.modifier() == FunctionCall.Modifier.DISTINCT;
    return AggregateFunctions.apply(kind.name(), List.of(argument), distinct, List.of());
  }
}
