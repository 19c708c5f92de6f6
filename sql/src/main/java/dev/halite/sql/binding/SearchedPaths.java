package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.JsonPath;
import dev.halite.sql.parsing.Literals;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.JsonSteps;
import java.util.ArrayList;
import java.util.List;

/** Reads the path that a MATCH or a search index names in a JSON column. */
public final class SearchedPaths {
  private SearchedPaths() {}

  /** The keys and positions, of which a plain column has none. */
  public static List<String> of(JsonSteps steps, Table table, Field field) {
    if (steps.keys().isEmpty()) {
      return List.of();
    } else if (!table.typeOf(field).equals(Type.JSON)) {
      throw INVALID_QUERY.error(
          "%s is %s, and only JSON has paths. Remove the arrows.",
          table.nameOf(field), table.typeOf(field));
    }
    List<String> path = new ArrayList<>();
    for (ExpressionNode.Atom key : steps.keys()) {
      Object step =
          key instanceof ExpressionNode.Constant constant ? Literals.valueOf(constant) : null;
      if (step == null) {
        throw key.locate(
            INVALID_QUERY.error("A searched path is fixed by its index. Write the key in quotes."));
      }
      path.addAll(JsonPath.parse(step.toString()).steps());
    }
    if (path.isEmpty() || !steps.endsInText()) {
      throw INVALID_QUERY.error(
          "A searched path ends in a text. Write ->> before its last key and -> before the others,"
              + " as in %s->'info'->>'title'.",
          table.nameOf(field));
    }
    return List.copyOf(path);
  }
}
