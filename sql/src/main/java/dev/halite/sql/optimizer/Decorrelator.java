package dev.halite.sql.optimizer;

import dev.halite.config.limits.MemoryAccount;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Subquery;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.partition.GroupMerger;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.sql.relational.Equality;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Compute;
import dev.halite.sql.relational.PlanNode.Filter;
import dev.halite.sql.relational.PlanNode.Grouping;
import dev.halite.sql.relational.PlanNode.Join;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.relational.RowSources;
import dev.halite.sql.relational.SubqueryPlan;
import dev.halite.sql.relational.Variables;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns subqueries into joins, where an equality ties them to the outer rows. Any other runs once
 * for each value of its arguments.
 */
final class Decorrelator {
  private final RowSources sources;

  /**
   * A plan can hold a subquery's rows only once, since both copies would have the same variables.
   */
  private final Set<Integer> joined = new HashSet<>();

  /** Some rows with subqueries joined to them, and expressions that read those instead. */
  record Rewritten(PlanNode rows, List<Expression> expressions) {}

  Decorrelator(RowSources sources) {
    this.sources = sources;
  }

  /** Rewrites the terms of a WHERE. One that becomes a semi-join or an anti-join is left out. */
  Rewritten conditions(PlanNode input, List<Expression> terms) {
    PlanNode rows = input;
    List<Expression> rest = new ArrayList<>();
    for (Expression term : terms) {
      boolean negated = term instanceof Call call && call.operator() == Operator.NOT;
      Join join =
          (negated ? Expressions.not(term) : term) instanceof Subquery call
              ? semiJoin(rows, call, negated)
              : null;
      if (join == null) {
        rest.add(term);
      } else {
        rows = join;
      }
    }
    return values(rows, rest);
  }

  /** Rewrites the scalar subqueries in some values. */
  Rewritten values(PlanNode input, List<Expression> values) {
    if (!sources.hasSubqueries()) {
      return new Rewritten(input, values);
    }
    List<Subquery> calls = new ArrayList<>();
    values.forEach(
        value ->
            Expressions.walk(
                value,
                part -> {
                  if (part instanceof Subquery call) {
                    calls.add(call);
                  }
                }));
    PlanNode rows = input;
    Map<Expression, Expression> results = new HashMap<>();
    for (Subquery call : calls) {
      Rewritten scalar = joined.contains(call.id()) ? null : scalarJoin(rows, call);
      if (scalar != null) {
        joined.add(call.id());
        rows = scalar.rows();
        results.put(call, scalar.expressions().get(0));
      }
    }
    return new Rewritten(
        rows,
        results.isEmpty()
            ? values
            : Expressions.substitute(
                values, part -> part instanceof Subquery ? results.get(part) : null));
  }

  private @Nullable Join semiJoin(PlanNode outer, Subquery call, boolean negated) {
    SubqueryPlan plan = sources.planOf(call);
    Rewritten inner =
        plan.kind() == SubqueryPlan.Kind.SCALAR || joined.contains(call.id())
            ? null
            : pullUp(plan.rows(), call.id());
    if (inner == null || (!plan.parametersOf(call).isEmpty() && parsesText(plan))) {
      return null;
    }
    List<Expression> terms = new ArrayList<>(inner.expressions());
    List<Expression> comparisons = new ArrayList<>();
    for (Expression operand : plan.operandsOf(call)) {
      comparisons.add(
          new Call(
              plan.comparison(),
              List.of(operand, plan.columns().get(comparisons.size())),
              Type.BOOLEAN));
    }
    // NOT IN is not true where a comparison is NULL, so such a row counts as a match.
    terms.add(
        negated && !comparisons.isEmpty()
            ? new Call(
                Operator.IS_DISTINCT,
                List.of(Expressions.and(comparisons), Expressions.not(Expression.TRUE)),
                Type.BOOLEAN)
            : Expressions.and(comparisons));
    Expression condition = withArguments(Expressions.and(terms), call);
    BitSet left = Variables.definedIn(outer);
    BitSet right = Variables.definedIn(inner.rows());
    if (Expressions.conjuncts(condition).stream()
        .allMatch(term -> Equality.between(term, left, right) == null)) {
      return null;
    }
    joined.add(call.id());
    return new Join(negated ? Join.Kind.ANTI : Join.Kind.SEMI, outer, inner.rows(), condition);
  }

  /**
   * Joins a subquery that has at most one row for each outer row: an aggregate, or a look-up by
   * key.
   */
  private @Nullable Rewritten scalarJoin(PlanNode outer, Subquery call) {
    SubqueryPlan plan = sources.planOf(call);
    Grouping total =
        plan.rows() instanceof Grouping groups
                && groups.keys().isEmpty()
                && groups.expressions().stream()
                    .noneMatch(value -> Variables.reads(value, call.id()))
            ? groups
            : null;
    Rewritten inner =
        plan.kind() == SubqueryPlan.Kind.SCALAR
            ? pullUp(total == null ? plan.rows() : total.input(), call.id())
            : null;
    if (inner == null || inner.expressions().isEmpty() || parsesText(plan)) {
      return null;
    }
    List<Equality> equalities = new ArrayList<>();
    for (Expression term : inner.expressions()) {
      Equality equality =
          Equality.between(
              withArguments(term, call),
              Variables.definedIn(outer),
              Variables.definedIn(inner.rows()));
      if (equality == null) {
        return null;
      }
      equalities.add(equality);
    }
    Expression column = withArguments(plan.columns().get(0), call);
    return total == null
        ? lookUp(outer, inner.rows(), equalities, column)
        : aggregate(outer, total.over(inner.rows()), equalities, column);
  }

  /** A join would also cast the text of rows that no outer row asks for, which could fail. */
  private static boolean parsesText(SubqueryPlan plan) {
    List<Expression> values = new ArrayList<>(plan.columns());
    Variables.walk(plan.rows(), node -> values.addAll(node.expressions()));
    Predicate<Expression> parses =
        part ->
            part instanceof Call call
                && call.operator() == Operator.CAST
                && List.of(Type.Kind.VARCHAR, Type.Kind.JSON)
                    .contains(call.arguments().get(0).type().kind());
    return values.stream().anyMatch(value -> Expressions.contains(value, parses));
  }

  private static @Nullable Rewritten lookUp(
      PlanNode outer, PlanNode inner, List<Equality> equalities, Expression column) {
    if (!((inner instanceof Filter filter ? filter.input() : inner) instanceof Scan scan
        && scan.isUniqueIn(equalities.stream().map(Equality::right).toList()))) {
      return null;
    }
    Expression absent =
        new Call(
            Operator.IS_NULL,
            List.of(scan.variable(scan.table().key().fields().get(0))),
            Type.BOOLEAN);
    return new Rewritten(
        leftJoin(outer, inner, equalities),
        List.of(
            new Call(
                Operator.CASE,
                List.of(absent, new Literal(null, column.type()), column),
                column.type())));
  }

  private Rewritten aggregate(
      PlanNode outer, Grouping total, List<Equality> equalities, Expression column) {
    Grouping groups =
        new Grouping(
            sources.next(),
            total.input(),
            equalities.stream().map(Equality::right).toList(),
            total.aggregates());
    Iterator<Variable> outputs = groups.outputs().iterator();
    List<Equality> onKeys = new ArrayList<>();
    equalities.forEach(equality -> onKeys.add(new Equality(equality.left(), outputs.next())));
    List<Expression> results = new ArrayList<>();
    // An outer row without a group gets the aggregates of no rows, such as a count of 0.
    for (Object ofNoRows :
        new GroupMerger(
                List.of(),
                total.aggregates(),
                new MemoryReservation(Long.MAX_VALUE, MemoryAccount.unlimited()))
            .rows()
            .get(0)) {
      Variable result = outputs.next();
      results.add(
          ofNoRows == null
              ? result
              : new Call(
                  Operator.COALESCE,
                  List.of(result, new Literal(ofNoRows, result.type())),
                  result.type()));
    }
    return new Rewritten(
        leftJoin(outer, groups, onKeys),
        List.of(Variables.inline(column, total.source(), results)));
  }

  private static Join leftJoin(PlanNode outer, PlanNode inner, List<Equality> equalities) {
    return new Join(
        Join.Kind.LEFT,
        outer,
        inner,
        Expressions.and(equalities.stream().map(Equality::asCondition).toList()));
  }

  private Expression withArguments(Expression inner, Subquery call) {
    return Variables.inline(inner, call.id(), sources.planOf(call).parametersOf(call));
  }

  /**
   * Takes the conditions that read a subquery's parameters out of its rows. Null if anything else
   * reads them.
   */
  private static @Nullable Rewritten pullUp(PlanNode node, int parameters) {
    if (!Variables.freeIn(node).get(parameters)) {
      return new Rewritten(node, List.of());
    }
    List<Expression> pulled = new ArrayList<>();
    List<Expression> kept = new ArrayList<>();
    List<PlanNode> inputs = new ArrayList<>();
    for (PlanNode input : node.inputs()) {
      Rewritten rewritten = pullUp(input, parameters);
      if (rewritten == null) {
        return null;
      }
      inputs.add(rewritten.rows());
      pulled.addAll(rewritten.expressions());
    }
    if (node instanceof Filter || (node instanceof Join join && join.kind() == Join.Kind.INNER)) {
      Expressions.conjuncts(node.expressions().get(0))
          .forEach(term -> (Variables.reads(term, parameters) ? pulled : kept).add(term));
      return new Rewritten(
          Filter.of(
              node instanceof Join
                  ? new Join(Join.Kind.INNER, inputs.get(0), inputs.get(1), Expression.TRUE)
                  : inputs.get(0),
              kept),
          pulled);
    } else if (node.expressions().stream().anyMatch(value -> Variables.reads(value, parameters))) {
      return null;
    } else if (node instanceof Join join
        && join.kind() == Join.Kind.LEFT
        && !Variables.freeIn(join.right()).get(parameters)) {
      return new Rewritten(join.over(inputs.get(0), join.right()), pulled);
    }
    return node instanceof Compute compute
        ? new Rewritten(compute.over(inputs.get(0)), pulled)
        : null;
  }
}
