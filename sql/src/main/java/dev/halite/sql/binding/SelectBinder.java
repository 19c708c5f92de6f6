package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static java.util.Objects.requireNonNull;

import dev.halite.config.columns.Field;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.parsing.Literals;
import dev.halite.sql.select.Select;
import dev.halite.sql.select.Select.Grouping;
import dev.halite.sql.select.Select.Selected;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.Atom;
import dev.halite.sql.tree.ExpressionNode.ColumnReference;
import dev.halite.sql.tree.ExpressionNode.Constant;
import dev.halite.sql.tree.SelectQuery;
import dev.halite.sql.tree.SelectQuery.SortItem;
import dev.halite.sql.tree.SyntaxNode;
import dev.halite.sql.tree.TableReference.AsOf;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Binds a SELECT on a table. Every clause is first bound over rows, because an aggregate in any of
 * them makes the query a grouped one. The clauses are then rewritten over groups.
 */
final class SelectBinder {
  private final SelectQuery select;
  private final Relation relation;
  private final StatementContext context;
  private final List<SelectItem> items;

  SelectBinder(SelectQuery select, Relation relation, StatementContext context) {
    this.select = select;
    this.relation = relation;
    this.context = context;
    this.items = SelectItem.listOf(select.items(), relation);
  }

  Select bind() {
    ListLimits.check("GROUP BY", select.groupBy().size(), select);
    ListLimits.check("ORDER BY", select.orderBy().size(), select);
    Aggregates aggregates = new Aggregates(groupKeys(), context);
    ExpressionBinder listed = binder(new Scope("SELECT", relation, aggregates, name -> null));
    List<Expression> values = items.stream().map(item -> item.bind(listed)).toList();
    Expression where =
        select.where() == null
            ? Expression.TRUE
            : binder(Scope.ofRows(relation, "WHERE")).filter(select.where());
    ExpressionBinder later =
        binder(new Scope("SELECT", relation, aggregates, name -> alias(name, aggregates, listed)));
    Expression having =
        select.having() == null ? Expression.TRUE : later.condition(select.having());
    List<Expression> sorted =
        select.orderBy().stream().map(item -> sortValue(item, listed, later)).toList();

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
        select.distinct(),
        where,
        groups == null
            ? null
            : new Grouping(
                groups.keys(),
                groups.used(),
                over(groups, having, select.having() == null ? select : select.having())),
        order(sorted, groups, columns),
        select.limit() == null ? null : context.count(select.limit()),
        select.offset() == null ? 0 : context.count(select.offset()));
  }

  private ExpressionBinder binder(Scope scope) {
    return new ExpressionBinder(scope, context);
  }

  private boolean isGrouped(Aggregates aggregates) {
    return !select.groupBy().isEmpty() || select.having() != null || !aggregates.isEmpty();
  }

  private Expression over(@Nullable Aggregates groups, Expression value, SyntaxNode node) {
    return groups == null ? value : node.within(() -> groups.overGroup(value, relation.table()));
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
    return select.groupBy().stream()
        .map(key -> positional(key, plain).orElseGet(() -> aliased.bind(key)))
        .distinct()
        .toList();
  }

  /** In HAVING and sort expressions, a column that the clause can read hides an alias. */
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

  private Optional<Expression> positional(ExpressionNode node, ExpressionBinder binder) {
    if (!(node instanceof Constant number && number.kind() == Constant.Kind.INTEGER)) {
      return Optional.empty();
    } else if (Literals.number(number, false) instanceof Long position
        && position >= 1
        && position <= items.size()) {
      return Optional.of(context.repeat(items.get(position.intValue() - 1).bind(binder)));
    }
    throw node.locate(
        INVALID_QUERY.error(
            "There is no column %s in the select list. Use a position from 1 to %d.",
            node.text(), items.size()));
  }

  /** A bare name in ORDER BY means an alias before it means a column. */
  private Expression sortValue(SortItem item, ExpressionBinder listed, ExpressionBinder later) {
    ExpressionNode node = item.expression();

    return positional(node, listed)
        .or(() -> bareWord(node).map(word -> aliased(word, listed)).map(context::repeat))
        .orElseGet(() -> later.bind(node));
  }

  /** The expression's only token, unless it has several or is text in single quotes. */
  private static Optional<String> bareWord(ExpressionNode node) {
    if (node instanceof ColumnReference column && column.isBare()) {
      return Optional.of(column.field().name().value());
    }
    return node instanceof Atom && !node.text().startsWith("'")
        ? Optional.of(node.text())
        : Optional.empty();
  }

  private List<SortKey> order(
      List<Expression> sorted, @Nullable Aggregates groups, List<Selected> columns) {
    List<SortKey> order = new ArrayList<>();
    List<SortItem> nodes = select.orderBy();
    for (int i = 0; i < nodes.size(); i++) {
      SortItem node = nodes.get(i);
      Expression value = over(groups, sorted.get(i), node);
      if (select.distinct()) {
        checkSelected(value, columns, node);
      }
      boolean descending = node.descending();
      if (value instanceof Literal) {
        continue;
      } else if (descending == node.nullsFirst()) {
        order.add(
            new SortKey(context.calls().call(Operator.IS_NULL, Type.BOOLEAN, value), descending));
      }
      order.add(new SortKey(value, descending));
    }
    return List.copyOf(order);
  }

  private void checkSelected(Expression value, List<Selected> columns, SortItem node) {
    List<Expression> selected = columns.stream().map(Selected::expression).toList();
    Expression rest =
        Expressions.substitute(
            value,
            part -> {
              context.countPart();
              return selected.contains(part) ? StatementContext.NULL : null;
            });
    if (!Expressions.inputs(rest).isEmpty()) {
      throw node.locate(
          INVALID_QUERY.error(
              "SELECT DISTINCT can be ordered only by what it selects. Add %s to the select list.",
              node.expression().text()));
    }
  }

  private @Nullable Long asOf() {
    List<AsOf> hints = requireNonNull(select.from()).asOf();
    if (hints.size() > 1) {
      throw hints.get(1).locate(INVALID_QUERY.error("AS OF is given twice. Keep one."));
    }
    return hints.isEmpty() ? null : hints.get(0).within(() -> millisOf(hints.get(0)));
  }

  private long millisOf(AsOf hint) {
    Object value = ((Literal) binder(Scope.ofConstants("AS OF")).bind(hint.time())).value();
    if (value instanceof Long millis) {
      return millis;
    } else if (Coercion.toType(value, Type.TIMESTAMP) instanceof Instant time) {
      return time.toEpochMilli();
    }
    throw INVALID_QUERY.error("AS OF is NULL. Give epoch milliseconds or a time.");
  }
}
