package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.sql.select.Select.Selected;
import dev.halite.sql.session.SqlSession;
import dev.halite.sql.tree.ExpressionNode.ColumnReference;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.ImpliedNames;
import dev.halite.sql.tree.SelectQuery;
import dev.halite.sql.tree.SelectQuery.AllColumns;
import dev.halite.sql.tree.SelectQuery.SingleColumn;
import dev.halite.sql.tree.SyntaxNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a SELECT, after {@code *} is expanded. Each is bound when it is first needed,
 * since GROUP BY may name one before the select list is bound.
 */
final class SelectList {
  private final List<Item> items = new ArrayList<>();
  private final QueryScope scope;
  private final boolean isOutermost;
  private final SqlSession session;

  /** A column. Those of a {@code *} are bound from the start. */
  private static final class Item {
    final SelectQuery.Item node;
    @Nullable Selected bound;

    Item(SelectQuery.Item node, @Nullable Selected bound) {
      this.node = node;
      this.bound = bound;
    }
  }

  SelectList(SelectQuery select, QueryScope scope, boolean isOutermost, SqlSession session) {
    this.isOutermost = isOutermost;
    this.session = session;
    this.scope = scope;
    // One * does not count towards the limit, so that it works on tables of any width.
    int uncounted = 0;
    for (SelectQuery.Item node : select.items()) {
      if (!(node instanceof AllColumns star)) {
        items.add(new Item(node, null));
      } else if (star.prefix() == null && select.from().isEmpty()) {
        throw node.locate(INVALID_QUERY.error("SELECT * needs a table. Add a FROM."));
      } else {
        List<Selected> columns =
            star.prefix() == null
                ? scope.columns().from().columns()
                : scope.columns().columnsOf(star.prefix());
        uncounted = columns.size();
        columns.forEach(column -> items.add(new Item(node, column)));
      }
      ListLimits.check("The select list", items.size() - uncounted, node);
    }
  }

  int size() {
    return items.size();
  }

  SyntaxNode nodeAt(int position) {
    return items.get(position).node;
  }

  Selected bind(int position, ExpressionBinder binder) {
    Item item = items.get(position);
    if (item.bound == null) {
      SingleColumn column = (SingleColumn) item.node;
      Expression value = binder.bind(column.expression());
      item.bound = new Selected(session.headingOf(column, headingOf(column, value)), value);
    }
    return item.bound;
  }

  /** The position of the first column with an alias, or -1. */
  int positionOfAlias(String name) {
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i).node instanceof SingleColumn column
          && column.alias() != null
          && column.alias().value().equalsIgnoreCase(name)) {
        return i;
      }
    }
    return -1;
  }

  /**
   * The position of the only column that has a heading or an implied name, or -1. All columns must
   * be bound.
   */
  int positionOfHeading(String name) {
    int found = -1;
    for (int i = 0; i < items.size(); i++) {
      Selected column = requireNonNull(items.get(i).bound);
      if (column.name().equalsIgnoreCase(name)
          || (items.get(i).node instanceof SingleColumn written
              && written.alias() == null
              && name.equalsIgnoreCase(ImpliedNames.of(written.expression())))) {
        if (found >= 0 && !column.equals(items.get(found).bound)) {
          return -1;
        }
        found = i;
      }
    }
    return found;
  }

  /**
   * The alias; else a column's declared name; else the expression as it was typed or, for an outer
   * query to read, its implied name.
   */
  private String headingOf(SingleColumn column, Expression value) {
    if (column.alias() != null) {
      return column.alias().value();
    } else if (column.expression() instanceof ColumnReference reference
        && (!(value instanceof Literal) || scope.columns().has(reference.field().name().value()))) {
      Identifier qualifier = reference.field().qualifier();
      return scope.columns().resolve(reference, read -> StatementContext.NULL, "SELECT").name()
          + (qualifier == null ? "" : ":" + qualifier.value());
    }
    return isOutermost
        ? column.text()
        : requireNonNullElse(ImpliedNames.of(column.expression()), column.text());
  }
}
