package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.columns.Field;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.grammar.SqlLexer;
import dev.halite.sql.grammar.SqlParser.AsOfContext;
import dev.halite.sql.grammar.SqlParser.ExpressionContext;
import dev.halite.sql.grammar.SqlParser.SelectContext;
import dev.halite.sql.grammar.SqlParser.SortItemContext;
import dev.halite.sql.parsing.Literals;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.parsing.Positions;
import dev.halite.sql.select.Select;
import dev.halite.sql.select.Select.Grouping;
import dev.halite.sql.select.Select.Selected;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * Binds a SELECT on a table. Clauses are bound over rows first, since any of them can bring the
 * aggregate that makes the query a grouped one; then they are restated over groups.
 */
final class SelectBinder {
  private final SelectContext select;
  private final Relation relation;
  private final StatementContext constants;
  private final List<SelectItem> items;

  SelectBinder(SelectContext select, Relation relation, StatementContext constants) {
    this.select = select;
    this.relation = relation;
    this.constants = constants;
    this.items = SelectItem.listOf(select.selectItem(), relation);
  }

  Select bind() {
    ListLimits.check("GROUP BY", select.groupBy.size(), select);
    ListLimits.check("ORDER BY", select.sortItem().size(), select);
    Aggregates aggregates = new Aggregates(groupKeys(), constants);
    ExpressionBinder listed = binder(new Scope("SELECT", relation, aggregates, name -> null));
    List<Expression> values = items.stream().map(item -> item.bind(listed)).toList();
    Expression where =
        select.where == null
            ? Expression.TRUE
            : binder(Scope.ofRows(relation, "WHERE")).filter(select.where);
    ExpressionBinder later =
        binder(new Scope("SELECT", relation, aggregates, name -> alias(name, aggregates, listed)));
    Expression having = select.having == null ? Expression.TRUE : later.condition(select.having);
    List<Expression> sorted =
        select.sortItem().stream().map(item -> sortValue(item, listed, later)).toList();

    ListLimits.check("The list of aggregates", aggregates.used().size(), select);
    Aggregates groups = isGrouped(aggregates) ? aggregates : null;
    List<Selected> columns = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      SelectItem item = items.get(i);
      Expression value = values.get(i);
      columns.add(new Selected(item.heading(value, relation), over(groups, value, item.node())));
    }
    return new Select(
        relation.table(),
        relation.cells(),
        relation.forced(),
        asOf(),
        List.copyOf(columns),
        select.DISTINCT() != null,
        where,
        groups == null
            ? null
            : new Grouping(
                groups.keys(),
                groups.used(),
                over(groups, having, select.having == null ? select : select.having)),
        order(sorted, groups, columns),
        select.limit == null ? null : constants.count(select.limit),
        select.offset == null ? 0 : constants.count(select.offset));
  }

  private ExpressionBinder binder(Scope scope) {
    return new ExpressionBinder(scope, constants);
  }

  private boolean isGrouped(Aggregates aggregates) {
    return select.GROUP() != null || select.HAVING() != null || !aggregates.isEmpty();
  }

  private Expression over(@Nullable Aggregates groups, Expression value, ParserRuleContext node) {
    return groups == null
        ? value
        : Positions.within(node, () -> groups.overGroup(value, relation.table()));
  }

  /** In GROUP BY, a column hides an alias of the same name. */
  private List<Expression> groupKeys() {
    ExpressionBinder plain = binder(Scope.ofRows(relation, "GROUP BY"));
    ExpressionBinder aliased =
        binder(
            new Scope(
                "GROUP BY",
                relation,
                null,
                name -> relation.find(name).isPresent() ? null : aliased(name, plain)));
    return select.groupBy.stream()
        .map(key -> positional(key, plain).orElseGet(() -> aliased.bind(key)))
        .distinct()
        .toList();
  }

  /** In HAVING and within a sort expression, a column hides an alias if the clause can read it. */
  private @Nullable Expression alias(String name, Aggregates aggregates, ExpressionBinder listed) {
    Field column = relation.find(name).orElse(null);
    boolean readable =
        column != null
            && (!isGrouped(aggregates)
                || aggregates.keys().stream()
                    .anyMatch(key -> Expressions.fields(key).contains(column)));
    return readable ? null : aliased(name, listed);
  }

  private @Nullable Expression aliased(String name, ExpressionBinder binder) {
    return items.stream()
        .filter(item -> item.hasAlias(name))
        .findFirst()
        .map(item -> item.bind(binder))
        .orElse(null);
  }

  private Optional<Expression> positional(ExpressionContext node, ExpressionBinder binder) {
    Token token = node.getStart();
    if (!token.equals(node.getStop()) || token.getType() != SqlLexer.INTEGER) {
      return Optional.empty();
    } else if (Literals.number(token, false) instanceof Long position
        && position >= 1
        && position <= items.size()) {
      return Optional.of(constants.repeat(items.get(position.intValue() - 1).bind(binder)));
    }
    throw Positions.at(
        node,
        INVALID_QUERY.error(
            "There is no column %s in the select list. Use a position from 1 to %d.",
            token.getText(), items.size()));
  }

  /** A bare name in ORDER BY means an alias before it means a column. */
  private Expression sortValue(
      SortItemContext item, ExpressionBinder listed, ExpressionBinder later) {
    ExpressionContext node = item.expression();
    Token token = node.getStart();
    boolean bare = token.equals(node.getStop()) && token.getType() != SqlLexer.STRING;
    return positional(node, listed)
        .or(
            () ->
                Optional.ofNullable(bare ? aliased(Names.unquoted(token), listed) : null)
                    .map(constants::repeat))
        .orElseGet(() -> later.bind(node));
  }

  private List<SortKey> order(
      List<Expression> sorted, @Nullable Aggregates groups, List<Selected> columns) {
    List<SortKey> order = new ArrayList<>();
    List<SortItemContext> nodes = select.sortItem();
    for (int i = 0; i < nodes.size(); i++) {
      SortItemContext node = nodes.get(i);
      Expression value = over(groups, sorted.get(i), node);
      if (select.DISTINCT() != null) {
        checkSelected(value, columns, node);
      }
      boolean descending = node.DESC() != null;
      if (value instanceof Literal) {
        continue;
      } else if (descending ? node.FIRST() != null : node.LAST() != null) {
        order.add(
            new SortKey(constants.calls().call(Operator.IS_NULL, Type.BOOLEAN, value), descending));
      }
      order.add(new SortKey(value, descending));
    }
    return List.copyOf(order);
  }

  private void checkSelected(Expression value, List<Selected> columns, SortItemContext node) {
    List<Expression> selected = columns.stream().map(Selected::expression).toList();
    Expression rest =
        Expressions.substitute(
            value,
            part -> {
              constants.countPart();
              return selected.contains(part) ? StatementContext.NULL : null;
            });
    if (!Expressions.inputs(rest).isEmpty()) {
      throw Positions.at(
          node,
          INVALID_QUERY.error(
              "SELECT DISTINCT can be ordered only by what it selects. Add %s to the select list.",
              Positions.textOf(node.expression())));
    }
  }

  private @Nullable Long asOf() {
    List<AsOfContext> hints = select.relation().getRuleContexts(AsOfContext.class);
    if (hints.size() > 1) {
      throw Positions.at(hints.get(1), INVALID_QUERY.error("AS OF is given twice. Keep one."));
    }
    return hints.isEmpty() ? null : Positions.within(hints.get(0), () -> millisOf(hints.get(0)));
  }

  private long millisOf(AsOfContext hint) {
    Object value = ((Literal) binder(Scope.ofConstants("AS OF")).bind(hint.sum())).value();
    if (value instanceof Long millis) {
      return millis;
    } else if (Coercion.toType(value, Type.TIMESTAMP) instanceof Instant time) {
      return time.toEpochMilli();
    }
    throw INVALID_QUERY.error("AS OF is NULL. Give epoch milliseconds or a time.");
  }
}
