package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.relational.PlanNode.DistinctOn;
import dev.halite.sql.relational.PlanNode.Filter;
import dev.halite.sql.relational.PlanNode.Grouping;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.relational.TieBreaks;
import dev.halite.sql.relational.Variables;
import dev.halite.sql.tree.SelectQuery;
import dev.halite.sql.tree.SelectQuery.SortItem;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Applies DISTINCT or DISTINCT ON to a query.
 *
 * @param sorted the value of each item of ORDER BY
 */
record Distinctness(SelectQuery select, List<Expression> sorted, StatementContext context) {
  /** DISTINCT is a grouping by the columns, which lets each partition drop its own repeats. */
  BoundQuery distinct(BoundQuery query) {
    List<Expression> keys = query.expressions().stream().distinct().toList();
    Grouping groups = new Grouping(context.newSource(), query.rows(), keys, List.of());
    Map<Expression, Expression> variables = new HashMap<>();
    groups.outputs().forEach(output -> variables.put(keys.get(variables.size()), output));
    UnaryOperator<Expression> overColumns =
        value ->
            Expressions.substitute(
                value,
                part -> {
                  context.countPart();
                  return variables.get(part);
                });
    BitSet hidden = Variables.definedIn(query.rows());
    List<SortKey> order = new ArrayList<>();
    for (int i = 0; i < sorted.size(); i++) {
      SortItem item = select.orderBy().get(i);
      Expression value =
          sorted.get(i) instanceof Literal ? sorted.get(i) : overColumns.apply(sorted.get(i));
      if (Variables.reads(value, hidden)) {
        throw item.locate(
            INVALID_QUERY.error(
                "SELECT DISTINCT can be ordered only by what it selects. Add %s to the select"
                    + " list.",
                item.expression().text()));
      }
      order.addAll(SortKeys.of(item, value));
    }
    if ((query.rows() instanceof Filter filter ? filter.input() : query.rows()) instanceof Scan scan
        && scan.isUniqueIn(keys)) {
      return query;
    }
    return new BoundQuery(
            groups, query.columns(), order, !order.isEmpty(), query.limit(), query.offset())
        .withExpressions(query.expressions().stream().map(overColumns).toList());
  }

  BoundQuery distinctOn(BoundQuery query, List<Expression> keys) {
    Set<Expression> unsorted = new HashSet<>(keys);
    for (int i = 0; i < sorted.size() && !unsorted.isEmpty(); i++) {
      if (!keys.contains(sorted.get(i))) {
        throw select
            .orderBy()
            .get(i)
            .locate(
                INVALID_QUERY.error(
                    "ORDER BY must begin with the expressions of DISTINCT ON. Put them first."));
      }
      unsorted.remove(sorted.get(i));
    }
    context.limits().addStep();
    List<SortKey> order = TieBreaks.after(query.order(), query.rows());
    return query.withRows(new DistinctOn(query.rows(), keys, order));
  }
}
