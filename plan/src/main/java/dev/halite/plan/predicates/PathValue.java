package dev.halite.plan.predicates;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.JsonPath;
import dev.halite.plan.expressions.Operator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value at a fixed path of a JSON field, as {@code attrs->'size'->>'ml'} reads it.
 *
 * @param asText whether it is read as text, and not as JSON
 */
public record PathValue(Reference column, List<String> steps, boolean asText) {
  /** Null for any other expression. A JSON field itself has the path without steps. */
  public static @Nullable PathValue of(Expression expression) {
    if (expression instanceof Reference column) {
      return column.type().equals(Type.JSON) ? new PathValue(column, List.of(), false) : null;
    } else if (expression instanceof Call call
        && (call.operator() == Operator.JSON_EXTRACT || call.operator() == Operator.JSON_VALUE)
        && call.arguments().get(1) instanceof Literal path
        && path.value() != null) {
      PathValue outer = of(call.arguments().get(0));
      List<String> steps =
          outer == null ? List.of() : JsonPath.parse(path.value().toString()).steps();
      if (outer != null && !outer.asText && !steps.isEmpty()) {
        return new PathValue(
            outer.column,
            Stream.concat(outer.steps.stream(), steps.stream()).toList(),
            call.operator() == Operator.JSON_VALUE);
      }
    }
    return null;
  }
}
