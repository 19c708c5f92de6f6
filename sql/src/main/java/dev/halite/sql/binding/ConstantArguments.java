package dev.halite.sql.binding;

import dev.halite.config.limits.Budget;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks a call's constant templates, flags and strides before any row is read, by applying it to a
 * harmless value. A source would otherwise accept them and then reject every record.
 */
final class ConstantArguments {
  private ConstantArguments() {}

  /** Throws what the call would throw for every row. */
  static void check(Call call, Budget budget) {
    int varying =
        switch (call.operator()) {
          case TO_CHAR,
              TO_TIMESTAMP,
              TO_DATE,
              WIDTH_BUCKET,
              REGEXP_LIKE,
              REGEXP_COUNT,
              REGEXP_INSTR,
              REGEXP_SUBSTR,
              REGEXP_MATCH,
              REGEXP_REPLACE,
              REGEXP_SPLIT_TO_ARRAY ->
              0;
          case DATE_BIN -> 1;
          default -> -1;
        };
    if (varying >= 0) {
      List<Expression> arguments = new ArrayList<>(call.arguments());
      Type type = arguments.get(varying).type();
      arguments.set(
          varying,
          new Literal(
              Coercion.toType(
                  harmless(type), type.kind() == Type.Kind.VARCHAR ? Type.VARCHAR : type),
              type));
      if (arguments.stream().allMatch(Literal.class::isInstance)) {
        Evaluator.constant(new Call(call.operator(), arguments, call.type()), budget);
      }
    }
  }

  private static String harmless(Type type) {
    return switch (type.kind()) {
      case VARCHAR -> "";
      case DATE, TIMESTAMP -> "2000-01-01";
      case TIME, INTERVAL -> "00:00";
      default -> "0";
    };
  }
}
