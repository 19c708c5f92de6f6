package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.plan.expressions.Expression;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.tree.SelectQuery;
import dev.halite.sql.tree.SelectQuery.SingleColumn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A SELECT without a FROM, which has one row or none. */
final class ConstantSelect {
  private ConstantSelect() {}

  static StatementResult answer(SelectQuery select, StatementContext context) {
    if (!select.groupBy().isEmpty() || select.having() != null || !select.orderBy().isEmpty()) {
      throw select.locate(
          INVALID_QUERY.error("GROUP BY, HAVING and ORDER BY need a table. Add a FROM."));
    }
    ListLimits.check("The select list", select.items().size(), select);
    ExpressionBinder binder =
        new ExpressionBinder(Scope.ofConstants("A SELECT without FROM"), context);
    List<StatementResult.Heading> headings = new ArrayList<>();
    List<@Nullable Object> row = new ArrayList<>();
    for (SelectQuery.Item node : select.items()) {
      if (!(node instanceof SingleColumn column)) {
        throw node.locate(INVALID_QUERY.error("SELECT * needs a table. Add a FROM."));
      }
      SelectItem.Written item = new SelectItem.Written(column);
      Expression value = item.bind(binder);
      headings.add(new StatementResult.Heading(item.heading(), value.type()));
      row.add(((Expression.Literal) value).value());
    }
    boolean kept =
        (select.where() == null || binder.condition(select.where()).equals(Expression.TRUE))
            && (select.limit() == null || context.count(select.limit()) > 0)
            && (select.offset() == null || context.count(select.offset()) == 0);
    return StatementResult.of(headings, kept ? List.of(row) : List.of());
  }
}
