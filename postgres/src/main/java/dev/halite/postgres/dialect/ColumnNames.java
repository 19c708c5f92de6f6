package dev.halite.postgres.dialect;

import com.google.common.base.Ascii;
import dev.halite.postgres.types.PgType;
import dev.halite.sql.parsing.TypeNames;
import dev.halite.sql.tree.DataType;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.ImpliedNames;
import dev.halite.sql.tree.SelectQuery.SingleColumn;

/** The names that PostgreSQL gives the columns of a result. */
final class ColumnNames {
  private ColumnNames() {}

  /** A table's column keeps its declared spelling, which is {@code usual}. */
  static String of(SingleColumn column, String usual) {
    Identifier alias = column.alias();
    if (alias != null) {
      return alias.text().equals(alias.value()) ? Ascii.toLowerCase(alias.value()) : alias.value();
    } else if (column.expression() instanceof ExpressionNode.ColumnReference) {
      return usual.regionMatches(true, 0, "current_", 0, "current_".length())
          ? Ascii.toLowerCase(usual)
          : usual;
    }
    String name = ImpliedNames.of(column.expression());
    return name != null ? name : fallback(column.expression());
  }

  private static String fallback(ExpressionNode node) {
    if (node instanceof ExpressionNode.Parenthesized parenthesized) {
      return fallback(parenthesized.inner());
    } else if (node instanceof ExpressionNode.Cast cast) {
      return nameOf(cast.type());
    } else if (node instanceof ExpressionNode.TypedConstant constant) {
      return nameOf(constant.type());
    }
    return node instanceof ExpressionNode.Case
        ? "case"
        : node instanceof ExpressionNode.IntervalConstant ? "interval" : "?column?";
  }

  private static String nameOf(DataType type) {
    String name = Ascii.toLowerCase(type.spelling().replaceAll("\\(.*\\)|\\[]|\"", ""));
    return PgType.named(name)
        .orElseGet(() -> PgType.of(TypeNames.ofValue(new DataType(type.span(), name))))
        .name();
  }
}
