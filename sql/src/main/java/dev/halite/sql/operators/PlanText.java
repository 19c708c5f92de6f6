package dev.halite.sql.operators;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Subquery;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Compute;
import dev.halite.sql.relational.PlanNode.DistinctOn;
import dev.halite.sql.relational.PlanNode.Filter;
import dev.halite.sql.relational.PlanNode.Grouping;
import dev.halite.sql.relational.PlanNode.Join;
import dev.halite.sql.relational.PlanNode.Limit;
import dev.halite.sql.relational.PlanNode.PartialGrouping;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.relational.PlanNode.SetOperation;
import dev.halite.sql.relational.PlanNode.TableFunction;
import dev.halite.sql.relational.PlanNode.Unary;
import dev.halite.sql.relational.PlanNode.Values;
import dev.halite.sql.relational.PlanNode.Window;
import dev.halite.sql.relational.RowSources;
import dev.halite.sql.relational.SubqueryPlan;
import dev.halite.sql.relational.Variables;
import dev.halite.sql.relational.WindowFunction;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The steps and expressions of a plan in plain words. */
public final class PlanText {
  private static final int LONGEST_NAME = 80;

  private final RowSources sources;
  private final Map<Integer, PlanNode> nodes = new HashMap<>();
  private final Map<Integer, Subquery> calls = new LinkedHashMap<>();
  private final Map<Expression, String> names = new HashMap<>();

  PlanText(RowSources sources) {
    this.sources = sources;
  }

  /** Makes the variables of a node known. */
  void define(PlanNode node) {
    if (node instanceof PlanNode.Source own) {
      nodes.put(own.source(), node);
    }
  }

  /** Makes the parameters of a subquery known, and returns its name. */
  String define(Subquery call) {
    calls.putIfAbsent(call.id(), call);
    return nameOf(call.id());
  }

  String of(Expression expression) {
    return ExpressionText.of(expression, this::nameOf);
  }

  public String of(List<SortKey> order) {
    return order.stream()
        .map(key -> of(key.expression()) + (key.descending() ? " DESC" : ""))
        .collect(joining(", "));
  }

  String of(PlanNode node) {
    if (node instanceof Scan scan) {
      return "Table "
          + scan.table().name()
          + (scan.name().equals(scan.table().name()) ? "" : " as " + scan.name());
    } else if (node instanceof Join join) {
      String kind =
          switch (join.kind()) {
            case INNER -> "Join";
            case LEFT -> "Left join";
            case FULL -> "Full join";
            case SEMI -> "Semi-join";
            case ANTI -> "Anti-join";
          };
      return kind
          + (join.condition().equals(Expression.TRUE)
              ? " of all pairs"
              : " on " + of(join.condition()));
    } else if (node instanceof Filter filter) {
      return "Keep the rows where " + of(filter.condition());
    } else if (node instanceof Grouping groups) {
      return (groups.aggregates().isEmpty()
              ? "One row"
              : "Aggregate " + groups.aggregates().stream().map(this::of).collect(joining(", ")))
          + forEach(groups.keys());
    } else if (node instanceof PartialGrouping partial) {
      return of(partial.whole()) + ", before the joins";
    } else if (node instanceof Window window) {
      return "Window "
          + window.functions().stream().map(this::of).collect(joining(", "))
          + forEach(window.partitionBy())
          + by(window.order());
    } else if (node instanceof DistinctOn distinct) {
      return "Keep the first row" + forEach(distinct.keys());
    } else if (node instanceof Limit limit) {
      return ofRange(limit.limit(), limit.offset()) + by(limit.order());
    } else if (node instanceof SetOperation operation) {
      return "Combine by "
          + operation.terms().stream()
              .skip(1)
              .map(term -> term.operator() + (term.all() ? " ALL" : ""))
              .distinct()
              .collect(joining(", "));
    } else if (node instanceof TableFunction function) {
      return "Rows of " + function.kind();
    } else if (node instanceof Values values) {
      return values.equals(PlanNode.Values.ONE_ROW)
          ? "Constants only: no table is read"
          : "VALUES, with " + values.rows().size() + " rows";
    }
    return "Compute " + listOf(node.expressions());
  }

  public static String ofRange(long limit, long offset) {
    return "Return "
        + (limit == Limit.ALL ? "all" : "at most " + limit)
        + (offset > 0 ? " after skipping " + offset : "");
  }

  /** A scan together with the nodes above it that its partitions answer. */
  String ofTableQuery(PlanNode node) {
    if (node instanceof Unary unary) {
      return ofTableQuery(unary.input()) + (node instanceof Filter ? "" : ": " + of(node));
    }
    return of(node);
  }

  private String of(Aggregate aggregate) {
    return ExpressionText.of(aggregate, this::nameOf);
  }

  private String of(WindowFunction function) {
    return function.aggregate() != null
        ? of(function.aggregate())
        : function.kind() + "(" + listOf(function.arguments()) + ")";
  }

  private String forEach(List<Expression> keys) {
    return keys.isEmpty() ? "" : " for each " + listOf(keys);
  }

  private String by(List<SortKey> order) {
    return order.isEmpty() ? "" : ", by " + of(order);
  }

  private String listOf(List<Expression> values) {
    return values.stream().map(this::of).collect(joining(", "));
  }

  private String nameOf(int subquery) {
    return "subquery " + (List.copyOf(calls.keySet()).indexOf(subquery) + 1);
  }

  /** Names are cut short and remembered, since each may be made of earlier ones. */
  private String nameOf(Expression leaf) {
    String name = names.get(leaf);
    if (name == null) {
      name =
          Ascii.truncate(
              leaf instanceof Subquery call ? nameOf(call) : nameOf((Variable) leaf),
              LONGEST_NAME,
              "...");
      names.put(leaf, name);
    }
    return name;
  }

  private String nameOf(Subquery call) {
    SubqueryPlan plan = sources.planOf(call);
    String name = "(" + define(call) + ")";
    return switch (plan.kind()) {
      case SCALAR -> name;
      case EXISTS -> "EXISTS " + name;
      case ANY ->
          "("
              + listOf(plan.operandsOf(call))
              + " "
              + ExpressionText.symbolOf(plan.comparison())
              + " ANY "
              + name
              + ")";
    };
  }

  private String nameOf(Variable variable) {
    Scan scan = sources.scan(variable.source());
    if (scan != null) {
      return ExpressionText.textOfLeaf(
          variable.value(), field -> scan.name() + "." + scan.table().nameOf(field), List.of());
    }
    int position = Variables.positionOf(variable);
    Subquery call = calls.get(variable.source());
    PlanNode node = nodes.get(variable.source());
    if (call != null) {
      return of(sources.planOf(call).parametersOf(call).get(position));
    } else if ((node instanceof PartialGrouping partial ? partial.whole() : node)
        instanceof Grouping groups) {
      return position < groups.keys().size()
          ? of(groups.keys().get(position))
          : of(groups.aggregates().get(position - groups.keys().size()));
    } else if (node instanceof Window window) {
      return of(window.functions().get(position));
    } else if (node instanceof Compute compute) {
      return "(" + of(compute.expressions().get(position)) + ")";
    } else if (node instanceof TableFunction function) {
      return position == 0 ? function.kind().name() : "ordinality";
    }
    return "column" + (position + 1);
  }
}
