package dev.halite.sql.optimizer;

import static java.util.Objects.requireNonNull;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Compute;
import dev.halite.sql.relational.PlanNode.DistinctOn;
import dev.halite.sql.relational.PlanNode.Filter;
import dev.halite.sql.relational.PlanNode.Grouping;
import dev.halite.sql.relational.PlanNode.Join;
import dev.halite.sql.relational.PlanNode.Limit;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.relational.PlanNode.SetOperation;
import dev.halite.sql.relational.PlanNode.Unary;
import dev.halite.sql.relational.PlanNode.Window;
import dev.halite.sql.relational.RowSources;
import dev.halite.sql.relational.TableFragment;
import dev.halite.sql.relational.Variables;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Moves each condition as near to its table as it can go, and orders the joins on the way. For one
 * statement.
 */
public final class Optimizer {
  private static final int MOST_INLINED_PARTS = 256;

  private final Estimator estimator;
  private final Decorrelator decorrelator;

  public Optimizer(RowSources sources, Estimator estimator) {
    this.estimator = estimator;
    this.decorrelator = new Decorrelator(sources);
  }

  public BoundQuery optimize(BoundQuery query) {
    List<Expression> values = new ArrayList<>(query.expressions());
    values.addAll(SortKey.expressionsOf(query.order()));
    Decorrelator.Rewritten joined = decorrelator.values(query.rows(), values);
    Iterator<Expression> sorted = joined.expressions().listIterator(query.columns().size());
    List<SortKey> order = SortKey.rewritten(query.order(), key -> sorted.next());
    PlanNode rows =
        LimitPushdown.apply(
                new Limit(push(joined.rows(), List.of()), order, query.limit(), query.offset()))
            .input();
    return new BoundQuery(
            rows, query.columns(), order, query.sorted(), query.limit(), query.offset())
        .withExpressions(joined.expressions());
  }

  /** A plan for the rows of a node that meet some conditions. */
  PlanNode push(PlanNode node, List<Expression> conditions) {
    if (node instanceof Filter || node instanceof Join) {
      return new JoinOrder(new JoinGraph(node, conditions, decorrelator), this, estimator).plan();
    } else if (node instanceof Scan scan) {
      Map<Boolean, List<Expression>> local =
          conditions.stream()
              .collect(Collectors.partitioningBy(each -> TableFragment.canFilter(each, scan)));
      PlanNode read = Filter.of(scan, requireNonNull(local.get(true)));
      List<Expression> rest = requireNonNull(local.get(false));
      return rest.isEmpty() ? read : new Filter(read, Expressions.and(rest));
    } else if (node instanceof SetOperation operation) {
      return intoTerms(operation, conditions);
    } else if (node instanceof Compute compute) {
      Decorrelator.Rewritten joined = decorrelator.values(compute.input(), compute.expressions());
      return through(
          new Compute(compute.source(), joined.rows(), joined.expressions()), conditions);
    }
    return node instanceof Unary unary ? through(unary, conditions) : Filter.of(node, conditions);
  }

  private PlanNode through(Unary node, List<Expression> conditions) {
    List<Expression> below = new ArrayList<>();
    List<Expression> above = new ArrayList<>();
    for (Expression condition : conditions) {
      Expression moved = overInput(node, condition);
      (moved == null ? above : below).add(moved == null ? condition : moved);
    }
    Unary optimized = node.over(push(node.input(), below));
    return Filter.of(
        optimized instanceof Limit limit ? LimitPushdown.apply(limit) : optimized, above);
  }

  /** A condition that removes the same rows from the node's input, or null if there is none. */
  private static @Nullable Expression overInput(Unary node, Expression condition) {
    if (node instanceof Compute compute) {
      return Variables.reads(condition, compute.source())
          ? inlined(condition, compute.source(), compute.expressions())
          : condition;
    } else if (node instanceof Grouping groups) {
      List<Variable> aggregates =
          groups.outputs().subList(groups.keys().size(), groups.outputs().size());
      return groups.keys().isEmpty() || Expressions.contains(condition, aggregates::contains)
          ? null
          : inlined(condition, groups.source(), groups.keys());
    }
    List<Expression> keys =
        node instanceof Window window
            ? window.partitionBy()
            : node instanceof DistinctOn distinct ? distinct.keys() : null;
    return keys == null
            || Variables.reads(
                Expressions.substitute(
                    condition, part -> keys.contains(part) ? Expression.TRUE : null),
                Variables.definedIn(node))
        ? null
        : condition;
  }

  /**
   * Null if that would repeat a subquery, or make the condition much larger, as it could at each
   * level of nesting.
   */
  private static @Nullable Expression inlined(
      Expression condition, int source, List<Expression> values) {
    long[] added = {0};
    Expressions.walk(
        condition,
        part -> {
          if (part instanceof Variable variable
              && variable.source() == source
              && added[0] <= MOST_INLINED_PARTS) {
            Expressions.walk(values.get(Variables.positionOf(variable)), inner -> added[0]++);
          }
        });
    Expression moved =
        added[0] > MOST_INLINED_PARTS ? null : Variables.inline(condition, source, values);
    return moved == null || Variables.hasSubquery(moved) ? null : moved;
  }

  private PlanNode intoTerms(SetOperation operation, List<Expression> conditions) {
    List<SetOperation.Term> terms = new ArrayList<>();
    Set<Expression> above = new LinkedHashSet<>();
    for (SetOperation.Term term : operation.terms()) {
      List<Expression> below = new ArrayList<>();
      for (Expression condition : conditions) {
        Expression moved = inlined(condition, operation.source(), term.columns());
        if (moved == null) {
          above.add(condition);
        } else {
          below.add(moved);
        }
      }
      terms.add(term.over(push(term.input(), below)));
    }
    return Filter.of(operation.over(terms), List.copyOf(above));
  }
}
