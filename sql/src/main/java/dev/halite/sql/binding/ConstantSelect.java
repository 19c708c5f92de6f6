package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.plan.expressions.Expression;
import dev.halite.sql.grammar.SqlParser.OneColumnContext;
import dev.halite.sql.grammar.SqlParser.SelectContext;
import dev.halite.sql.grammar.SqlParser.SelectItemContext;
import dev.halite.sql.parsing.Positions;
import dev.halite.sql.requests.StatementResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A SELECT without a FROM, which has one row or none. */
final class ConstantSelect {
  private ConstantSelect() {}

  static StatementResult answer(SelectContext select, StatementContext constants) {
    if (select.GROUP() != null || select.HAVING() != null || select.ORDER() != null) {
      throw Positions.at(
          select, INVALID_QUERY.error("GROUP BY, HAVING and ORDER BY need a table. Add a FROM."));
    }
    ListLimits.check("The select list", select.selectItem().size(), select);
    ExpressionBinder binder =
        new ExpressionBinder(Scope.ofConstants("A SELECT without FROM"), constants);
    List<StatementResult.Heading> headings = new ArrayList<>();
    List<@Nullable Object> row = new ArrayList<>();
    for (SelectItemContext node : select.selectItem()) {
      if (!(node instanceof OneColumnContext column)) {
        throw Positions.at(node, INVALID_QUERY.error("SELECT * needs a table. Add a FROM."));
      }
      SelectItem.Written item = new SelectItem.Written(column);
      Expression value = item.bind(binder);
      headings.add(new StatementResult.Heading(item.heading(), value.type()));
      row.add(((Expression.Literal) value).value());
    }
    boolean kept =
        (select.where == null || binder.condition(select.where).equals(Expression.TRUE))
            && (select.limit == null || constants.count(select.limit) > 0)
            && (select.offset == null || constants.count(select.offset) == 0);
    return StatementResult.of(headings, kept ? List.of(row) : List.of());
  }
}
