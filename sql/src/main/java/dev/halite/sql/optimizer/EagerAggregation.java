package dev.halite.sql.optimizer;

import static java.util.Objects.requireNonNull;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Grouping;
import dev.halite.sql.relational.PlanNode.Join;
import dev.halite.sql.relational.PlanNode.PartialGrouping;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.relational.RowSources;
import dev.halite.sql.relational.TableFragment;
import dev.halite.sql.relational.Variables;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A grouping over joins, with the aggregates computed in the partitions of the one table that they
 * read. The joins then carry a row for each partial group, and the final grouping merges the
 * states.
 *
 * @param rows the joins, with {@code partial} in the table's place
 * @param keys the final grouping's keys, over {@code rows}
 */
public record EagerAggregation(PlanNode rows, PartialGrouping partial, List<Expression> keys) {
  /** How many times fewer the partial groups should be than the table's rows. */
  private static final double LEAST_REDUCTION = 4;

  /** A guess at the values of what a query groups by. */
  private static final double GROUP_VALUES = 20;

  /** Null unless it is sound, and likely to save work. */
  public static @Nullable EagerAggregation of(
      Grouping groups, RowSources sources, Estimator estimator) {
    if (!(groups.input() instanceof Join join)
        || estimator.isFewByKey(join)
        || groups.aggregates().stream().anyMatch(Aggregate::distinct)) {
      return null;
    }
    List<Expression> read =
        new Grouping(groups.source(), join, List.of(), groups.aggregates()).expressions();
    PlanNode table =
        preservedTables(join).stream()
            .filter(each -> canAggregate(each, read))
            .max(Comparator.comparingDouble(estimator::rows))
            .orElse(null);
    if (table == null) {
      return null;
    }
    Scan scan = requireNonNull(TableFragment.of(table)).scan();
    List<Expression> conditions = new ArrayList<>();
    Variables.walk(
        join,
        node -> {
          if (!Variables.definedIn(table).equals(Variables.definedIn(node))) {
            conditions.addAll(node.expressions());
          }
        });
    Map<Expression, Expression> keys = new LinkedHashMap<>();
    int source = sources.next();
    BitSet others = Variables.definedIn(join);
    others.clear(scan.source());
    UnaryOperator<Expression> overGroups =
        value ->
            Expressions.substitute(
                value,
                part ->
                    Variables.reads(part, scan.source())
                            && !Variables.reads(part, others)
                            && !Variables.hasSubquery(part)
                        ? keys.computeIfAbsent(
                            part, key -> Variables.slot(source, keys.size(), key.type()))
                        : null);
    PlanNode shape = replaced(join, scan, table, overGroups);
    double partialGroups =
        keys.keySet().stream()
            .mapToDouble(key -> valuesOf(key, conditions, estimator))
            .reduce(1, (all, next) -> all * next);
    int joinKeys = keys.size();
    List<Expression> finalKeys = groups.keys().stream().map(overGroups).toList();
    if (partialGroups * Math.pow(GROUP_VALUES, keys.size() - joinKeys) * LEAST_REDUCTION
        > estimator.rows(table)) {
      return null;
    }
    PartialGrouping partial =
        new PartialGrouping(source, table, List.copyOf(keys.keySet()), groups.aggregates());
    return new EagerAggregation(replaced(shape, scan, partial, value -> value), partial, finalKeys);
  }

  /**
   * The tables whose rows the joins may drop or repeat, but neither fill with NULLs nor pass to a
   * lateral side.
   */
  private static List<PlanNode> preservedTables(PlanNode node) {
    if (!(node instanceof Join join)) {
      return node instanceof Grouping || TableFragment.of(node) == null ? List.of() : List.of(node);
    }
    List<PlanNode> tables = new ArrayList<>();
    if (join.kind() != Join.Kind.FULL && !join.isLateral()) {
      tables.addAll(preservedTables(join.left()));
      tables.addAll(join.kind() == Join.Kind.INNER ? preservedTables(join.right()) : List.of());
    }
    return tables;
  }

  /**
   * Partitions also evaluate the arguments for rows that the joins drop, so the caller must be
   * ready for an error.
   */
  private static boolean canAggregate(PlanNode table, List<Expression> read) {
    int source = requireNonNull(TableFragment.of(table)).scan().source();
    return read.stream().noneMatch(Variables::hasSubquery)
        && Variables.in(read).stream().allMatch(variable -> variable.source() == source);
  }

  /** The size of the table that a value is joined to by its key; infinite if there is none. */
  private static double valuesOf(Expression key, List<Expression> conditions, Estimator estimator) {
    return conditions.stream()
        .filter(condition -> condition.type().equals(Type.BOOLEAN))
        .flatMap(condition -> Expressions.conjuncts(condition).stream())
        .mapToDouble(
            term ->
                term instanceof Call call
                        && call.operator() == Operator.EQUAL
                        && call.arguments().contains(key)
                    ? estimator.keysOf(
                        List.of(call.arguments().get(1 - call.arguments().indexOf(key))))
                    : Double.POSITIVE_INFINITY)
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }

  /** The joins with other rows in a table's place, and the conditions above it rewritten. */
  private static PlanNode replaced(
      PlanNode node, Scan scan, PlanNode partial, UnaryOperator<Expression> overGroups) {
    if (!Variables.definedIn(node).get(scan.source())) {
      return node;
    }
    return node instanceof Join join
        ? new Join(
            join.kind(),
            replaced(join.left(), scan, partial, overGroups),
            replaced(join.right(), scan, partial, overGroups),
            overGroups.apply(join.condition()))
        : partial;
  }
}
