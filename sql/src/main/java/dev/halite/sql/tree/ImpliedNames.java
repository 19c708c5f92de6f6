package dev.halite.sql.tree;

import com.google.common.base.Ascii;
import org.jspecify.annotations.Nullable;

/** The names that PostgreSQL gives columns without an alias. */
public final class ImpliedNames {
  private ImpliedNames() {}

  /**
   * The name of a column or a function, which shows through parentheses, casts and the like; null
   * for any other expression.
   */
  public static @Nullable String of(ExpressionNode node) {
    if (node instanceof ExpressionNode.ColumnReference column) {
      return column.field().qualifier() == null
          ? column.field().name().value()
          : column.field().spelling();
    } else if (node instanceof ExpressionNode.FunctionCall call) {
      return Ascii.toLowerCase(call.name());
    } else if (node instanceof ExpressionNode.Highlight) {
      return "highlight";
    } else if (node instanceof ExpressionNode.WindowCall window) {
      return of(window.call());
    } else if (node instanceof ExpressionNode.Parenthesized parenthesized) {
      return of(parenthesized.inner());
    } else if (node instanceof ExpressionNode.Cast cast) {
      return of(cast.value());
    } else if (node instanceof ExpressionNode.Case choice && choice.otherwise() != null) {
      return of(choice.otherwise());
    } else if (node instanceof ExpressionNode.ScalarQuery scalar
        && scalar.query() instanceof SelectQuery select
        && select.items().get(0) instanceof SelectQuery.SingleColumn only) {
      return only.alias() == null ? of(only.expression()) : only.alias().value();
    } else if (node instanceof ExpressionNode.SessionOperation operation) {
      return switch (operation.form()) {
        case ARRAY, ARRAY_OF_QUERY -> "array";
        case SUBSCRIPT -> of(operation.operands().get(0));
        case FIELD -> operation.word();
        default -> null;
      };
    }
    return node instanceof ExpressionNode.Exists
        ? "exists"
        : node instanceof ExpressionNode.Extract ? "extract" : null;
  }
}
