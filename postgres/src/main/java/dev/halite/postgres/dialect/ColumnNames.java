package dev.halite.postgres.dialect;

import com.google.common.base.Ascii;
import dev.halite.postgres.types.PgType;
import dev.halite.sql.parsing.TypeNames;
import dev.halite.sql.tree.DataType;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.SessionOperation;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.SelectQuery;
import dev.halite.sql.tree.SelectQuery.SingleColumn;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
    String name = ownName(column.expression());
    return name != null ? name : fallback(column.expression());
  }

  /** The name of a column or a function, which shows through casts and the like. */
  private static @Nullable String ownName(ExpressionNode node) {
    if (node instanceof ExpressionNode.ColumnReference column) {
      return column.field().name().value();
    } else if (node instanceof ExpressionNode.FunctionCall call) {
      return Ascii.toLowerCase(call.name());
    } else if (node instanceof ExpressionNode.WindowCall window) {
      return ownName(window.call());
    } else if (node instanceof ExpressionNode.Parenthesized parenthesized) {
      return ownName(parenthesized.inner());
    } else if (node instanceof ExpressionNode.Cast cast) {
      return ownName(cast.value());
    } else if (node instanceof ExpressionNode.Case choice && choice.otherwise() != null) {
      return ownName(choice.otherwise());
    } else if (node instanceof ExpressionNode.ScalarQuery scalar
        && scalar.query() instanceof SelectQuery select
        && select.items().get(0) instanceof SingleColumn only) {
      return of(only, Objects.requireNonNullElse(ownName(only.expression()), ""));
    } else if (node instanceof SessionOperation operation) {
      return switch (operation.form()) {
        case ARRAY, ARRAY_OF_QUERY -> "array";
        case SUBSCRIPT -> ownName(operation.operands().get(0));
        case FIELD -> operation.word();
        default -> null;
      };
    }
    return node instanceof ExpressionNode.Exists
        ? "exists"
        : node instanceof ExpressionNode.Extract ? "extract" : null;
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
