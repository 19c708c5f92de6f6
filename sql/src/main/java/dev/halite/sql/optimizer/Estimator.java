package dev.halite.sql.optimizer;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Match;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.sql.relational.Equality;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.DistinctOn;
import dev.halite.sql.relational.PlanNode.Filter;
import dev.halite.sql.relational.PlanNode.Grouping;
import dev.halite.sql.relational.PlanNode.Join;
import dev.halite.sql.relational.PlanNode.Limit;
import dev.halite.sql.relational.PlanNode.PartialGrouping;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.relational.PlanNode.TableFunction;
import dev.halite.sql.relational.PlanNode.Unary;
import dev.halite.sql.relational.PlanNode.Values;
import dev.halite.sql.relational.RowSources;
import dev.halite.sql.relational.Variables;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/**
 * Estimates how many rows a plan gives. The sizes of tables are exact, and the shares that
 * conditions keep are guessed from their shape and from the primary keys. For one statement.
 */
public final class Estimator {
  private static final double UNKNOWN = Double.POSITIVE_INFINITY;
  private static final double FEW_ROWS = 1_000;
  private static final double ROWS_PER_KEY_PREFIX = 10;
  private static final double ROWS_PER_GROUP = 10;
  private static final double FUNCTION_ROWS = 100;
  private static final double EQUALITY = 0.05;
  private static final double RANGE = 0.3;
  private static final double PATTERN = 0.1;
  private static final double SEARCH = 0.01;
  private static final double OTHER = 0.5;

  private final RowSources sources;
  private final ToLongFunction<Table> counter;
  private final Map<Long, Long> sizes = new HashMap<>();
  private final IdentityHashMap<PlanNode, Double> estimates = new IdentityHashMap<>();
  private final IdentityHashMap<PlanNode, Double> keyed = new IdentityHashMap<>();

  /**
   * {@code counter} asks a table's partitions for its rows. It is called at most once for each
   * table.
   */
  public Estimator(RowSources sources, ToLongFunction<Table> counter) {
    this.sources = sources;
    this.counter = counter;
  }

  public double rows(PlanNode node) {
    return isFewByKey(node) ? rowsByKey(node) : remembered(estimates, node, this::estimate);
  }

  /**
   * Whether the primary keys alone show that there are few rows, so that no table's size is needed.
   */
  public boolean isFewByKey(PlanNode node) {
    return rowsByKey(node) <= FEW_ROWS;
  }

  public double sizeOf(Scan scan) {
    return Math.max(
        1, sizes.computeIfAbsent(scan.table().id(), id -> counter.applyAsLong(scan.table())));
  }

  /** How many values a table's column has, given that it is joined to {@code other}. */
  public double distinctValues(Variable column, Expression other) {
    Scan scan = sources.scan(column.source());
    double rows = scan == null ? UNKNOWN : sizeOf(scan);
    if (scan != null && scan.isUniqueIn(List.of(column))) {
      return rows;
    }
    double referenced = keysOf(List.of(other));
    return referenced < UNKNOWN ? Math.min(rows, referenced) : rows / ROWS_PER_GROUP;
  }

  /** The size of the table whose primary key some values cover; infinite if there is none. */
  double keysOf(List<Expression> values) {
    Scan scan = values.get(0) instanceof Variable variable ? sources.scan(variable.source()) : null;
    return scan != null && scan.isUniqueIn(values) ? sizeOf(scan) : UNKNOWN;
  }

  /** An estimate from the primary keys alone, or infinity. */
  double rowsByKey(PlanNode node) {
    return remembered(keyed, node, this::estimateByKey);
  }

  private static double remembered(
      IdentityHashMap<PlanNode, Double> known, PlanNode node, ToDoubleFunction<PlanNode> estimate) {
    Double rows = known.get(node);
    if (rows == null) {
      rows = estimate.applyAsDouble(node);
      known.put(node, rows);
    }
    return rows;
  }

  private double estimateByKey(PlanNode node) {
    if (node instanceof Values values) {
      return values.rows().size();
    } else if (node instanceof Limit limit) {
      return Math.min((double) limit.limit(), rowsByKey(limit.input()));
    } else if (node instanceof Grouping groups && groups.keys().isEmpty()) {
      return 1;
    } else if (node instanceof Filter filter && filter.input() instanceof Scan) {
      return matchesByKey(filter, Expression.TRUE);
    } else if (node instanceof Join join && join.kind() != Join.Kind.FULL) {
      double left = Math.max(1, rowsByKey(join.left()));
      return join.kind() == Join.Kind.SEMI || join.kind() == Join.Kind.ANTI || left > FEW_ROWS
          ? left > FEW_ROWS ? UNKNOWN : left
          : left * matchesByKey(join.right(), join.condition());
    }
    return node instanceof Unary unary ? rowsByKey(unary.input()) : UNKNOWN;
  }

  /** The rows of a table that its own filter and a further condition select by key. */
  private double matchesByKey(PlanNode rows, Expression condition) {
    if (!((rows instanceof Filter filter ? filter.input() : rows) instanceof Scan scan)) {
      return rowsByKey(rows);
    }
    Map<Expression, Integer> listed = new HashMap<>();
    for (Expression term :
        Expressions.conjuncts(
            Expressions.and(
                List.of(
                    condition,
                    rows instanceof Filter filter ? filter.condition() : Expression.TRUE)))) {
      if (term instanceof Call call
          && (call.operator() == Operator.EQUAL || call.operator() == Operator.IN)) {
        List<Expression> own =
            call.arguments().stream()
                .filter(argument -> Variables.reads(argument, scan.source()))
                .toList();
        if (own.size() == 1) {
          listed.merge(own.get(0), call.arguments().size() - 1, Math::min);
        }
      }
    }
    double keys = 1;
    int fixed = 0;
    for (Field field : scan.table().key().fields()) {
      Integer values = listed.get(scan.variable(field));
      if (values == null) {
        return fixed == 0 ? UNKNOWN : keys * ROWS_PER_KEY_PREFIX;
      }
      keys *= values;
      fixed++;
    }
    return keys;
  }

  private double estimate(PlanNode node) {
    if (node instanceof Scan scan) {
      return sizeOf(scan);
    } else if (node instanceof Filter filter) {
      return Math.max(
          1, Math.min(rowsByKey(node), rows(filter.input()) * share(filter.condition())));
    } else if (node instanceof Join join) {
      return Math.max(1, rowsOf(join));
    } else if (node instanceof Limit limit) {
      return Math.min((double) limit.limit(), rows(limit.input()));
    } else if (node instanceof Grouping
        || node instanceof PartialGrouping
        || node instanceof DistinctOn) {
      return Math.max(1, rows(node.inputs().get(0)) / ROWS_PER_GROUP);
    }
    return node instanceof TableFunction
        ? FUNCTION_ROWS
        : node instanceof Values values
            ? values.rows().size()
            : node.inputs().stream().mapToDouble(this::rows).sum();
  }

  private double rowsOf(Join join) {
    double left = rows(join.left());
    double right = rows(join.right());
    double matches = left * right * shareOfPairs(join, Math.min(left, right));
    return switch (join.kind()) {
      case INNER -> matches;
      case LEFT -> Math.max(left, matches);
      case FULL -> Math.max(left + right, matches);
      case SEMI -> Math.min(left * OTHER, matches);
      case ANTI -> left * OTHER;
    };
  }

  /** Equalities between the same two sources count as one, since they may cover a key together. */
  private double shareOfPairs(Join join, double smallerSide) {
    BitSet left = Variables.definedIn(join.left());
    BitSet right = Variables.definedIn(join.right());
    Map<BitSet, List<Equality>> links = new HashMap<>();
    double share = 1;
    for (Expression term : Expressions.conjuncts(join.condition())) {
      Equality equality = Equality.between(term, left, right);
      if (equality == null) {
        share *= share(term);
      } else {
        links.computeIfAbsent(Variables.sourcesOf(term), pair -> new ArrayList<>()).add(equality);
      }
    }
    for (List<Equality> link : links.values()) {
      double keys =
          Math.min(
              keysOf(link.stream().map(Equality::left).toList()),
              keysOf(link.stream().map(Equality::right).toList()));
      // Without a key there may be few values, and so many matches for each row.
      share /=
          keys < UNKNOWN
              ? keys
              : join.right() instanceof Grouping
                  ? rows(join.right())
                  : Math.max(1 / EQUALITY, Math.sqrt(smallerSide));
    }
    return share;
  }

  private static double share(Expression condition) {
    if (!(condition instanceof Call call)) {
      return condition instanceof Variable variable && variable.value() instanceof Match
          ? SEARCH
          : OTHER;
    }
    List<Expression> arguments = call.arguments();
    return switch (call.operator()) {
      case AND ->
          arguments.stream().mapToDouble(Estimator::share).reduce(1, (all, next) -> all * next);
      case OR ->
          1
              - arguments.stream()
                  .mapToDouble(term -> 1 - share(term))
                  .reduce(1, (all, next) -> all * next);
      case NOT -> 1 - share(arguments.get(0));
      case EQUAL, IS_NULL -> EQUALITY;
      case NOT_EQUAL, IS_DISTINCT -> 1 - EQUALITY;
      case IN -> Math.min(OTHER, EQUALITY * (arguments.size() - 1));
      case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> RANGE;
      case LIKE, ILIKE, STARTS_WITH -> PATTERN;
      default -> OTHER;
    };
  }
}
