package dev.halite.sql.operators;

import static java.util.stream.Collectors.joining;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.Expression.Subquery;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.execution.SelectStream;
import dev.halite.sql.planning.Explanation;
import dev.halite.sql.planning.Plan;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.relational.TableFragment;
import dev.halite.sql.relational.Variables;
import dev.halite.sql.select.Select;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads one table through its partitions. The query is planned at each run, with the current values
 * of outer variables, subqueries and {@link DynamicFilter}s as its constants.
 */
final class TableStep implements Step {
  private static final int FEW_KEYS = 200;

  /** Finding one key in a table takes about as long as testing this many rows in a search index. */
  private static final int ROWS_PER_LOOK_UP = 200;

  private final boolean stopsEarly;
  private final TableFragment query;
  private final BoundQuery result;
  private final Reading reading;
  private final List<DynamicFilter> filters;
  private final Execution execution;
  private final Map<Expression, ValueReader> constants = new HashMap<>();
  private final TableReads reads;
  private @Nullable Plan lastPlan;

  /** Takes the rows of a planned query into the registers. */
  @FunctionalInterface
  interface Reading {
    boolean read(SelectStream stream, BooleanSupplier sink);
  }

  /** {@code result} gives the columns, the order and the limit. */
  TableStep(
      TableFragment query,
      BoundQuery result,
      Reading reading,
      List<DynamicFilter> filters,
      StepCompiler steps) {
    Registers registers = steps.registers();
    this.stopsEarly = result.isLimited() || steps.isUnderEarlyLimit();
    this.query = query;
    this.result = result;
    this.reading = reading;
    this.execution = steps.execution();
    this.reads = execution.newReads();
    this.filters =
        filters.stream()
            .filter(
                filter ->
                    filter.column().source() == query.scan().source()
                        && filter.column().value() instanceof Reference)
            .toList();
    query.select(
        result,
        Expression.TRUE,
        value ->
            Expressions.substitute(
                value,
                part -> {
                  if (part instanceof Subquery
                      || (part instanceof Variable variable
                          && variable.source() != query.scan().source())) {
                    constants.put(part, registers.compile(part));
                    return part;
                  }
                  return null;
                }));
  }

  /** Whether the query depends on the row of an outer query. */
  boolean isCorrelated() {
    return !Variables.in(constants.keySet()).isEmpty();
  }

  TableReads reads() {
    return reads;
  }

  @Override
  public boolean run(BooleanSupplier sink) {
    int listed = 0;
    List<Expression> where = new ArrayList<>();
    for (DynamicFilter filter : filters) {
      Collection<Object> values = filter.values().get();
      if (values != null) {
        where.add(among(filter.column(), values));
        listed = listed == 0 ? values.size() : Math.min(listed, values.size());
      }
    }
    where.add(query.where());
    Select select =
        new TableFragment(query.scan(), Expressions.and(where), query.grouping())
            .select(result, Expression.TRUE, this::withConstants);
    try (SelectStream stream = execution.open(select, demandFor(listed))) {
      lastPlan = stream.plan();
      try {
        return reading.read(stream, sink);
      } finally {
        reads.add(stream.stats(), stream.warnings());
      }
    }
  }

  @Override
  public List<String> details() {
    boolean varies = !filters.isEmpty() || !constants.isEmpty();
    List<String> lines = new ArrayList<>();
    if (!filters.isEmpty()) {
      lines.add(
          "Only for the values of "
              + filters.stream()
                  .map(filter -> execution.text().of(filter.column()))
                  .distinct()
                  .collect(joining(", "))
              + " that a join holds, if they are few");
    }
    if (!varies) {
      lines.addAll(
          Explanation.ofAccess(
              execution.plan(
                  query.select(result, Expression.TRUE, Variables::unwrapped), demandFor(0))));
    } else {
      lines.add(
          Explanation.pathOf(
              lastPlan != null
                  ? lastPlan
                  : execution.plan(typicalSelect(), demandFor(filters.size()))));
      if (!query.where().equals(Expression.TRUE)) {
        lines.add("Filter, pushed down to each partition: " + execution.text().of(query.where()));
      }
    }
    if (lastPlan != null) {
      lines.add(reads.summary());
    }
    return lines;
  }

  /** {@code listed} is the length of the shortest list of values from a join, or 0. */
  private SelectStream.Demand demandFor(int listed) {
    if (stopsEarly || (listed == 0 && isTooLargeForOneRound())) {
      return SelectStream.Demand.IN_ORDER;
    }
    return listed > FEW_KEYS
            && listed > execution.estimator().sizeOf(query.scan()) / ROWS_PER_LOOK_UP
        ? SelectStream.Demand.ALL_OF_MANY_KEYS
        : SelectStream.Demand.ALL;
  }

  /** Only a table's own scan can go on cheaply where a round ended. */
  private boolean isTooLargeForOneRound() {
    return query.grouping() == null
        && query.where().equals(Expression.TRUE)
        && execution.estimator().sizeOf(query.scan()) * SizeEstimator.ofRow(result.expressions())
            > SelectStream.roundBytes(execution.request());
  }

  /** The query with some value for each that is known only when it runs. */
  private Select typicalSelect() {
    List<Expression> where = new ArrayList<>(List.of(query.where()));
    filters.forEach(
        filter ->
            where.add(
                new Call(
                    Operator.EQUAL,
                    List.of(filter.column(), SampleValues.of(filter.column().type())),
                    Type.BOOLEAN)));
    return new TableFragment(query.scan(), Expressions.and(where), query.grouping())
        .select(
            result,
            Expression.TRUE,
            value ->
                Variables.unwrapped(
                    Expressions.substitute(
                        value,
                        part ->
                            constants.containsKey(part) ? SampleValues.of(part.type()) : null)));
  }

  /** Values are of the column's type or, for numbers, of any numeric type. */
  private static Expression among(Variable column, Collection<Object> values) {
    List<Expression> arguments = new ArrayList<>(values.size() + 1);
    arguments.add(column);
    for (Object value : values) {
      arguments.add(
          new Literal(
              value,
              value instanceof Long
                  ? Type.BIGINT
                  : value instanceof Double
                      ? Type.DOUBLE
                      : value instanceof BigDecimal ? Type.ANY_DECIMAL : column.type()));
    }
    return values.isEmpty()
        ? Expressions.not(Expression.TRUE)
        : new Call(Operator.IN, arguments, Type.BOOLEAN);
  }

  private Expression withConstants(Expression value) {
    if (value instanceof Call call) {
      List<Expression> arguments = new ArrayList<>(call.arguments().size());
      call.arguments().forEach(argument -> arguments.add(withConstants(argument)));
      Call replaced = new Call(call.operator(), arguments, call.type());
      return arguments.stream().allMatch(Literal.class::isInstance) ? folded(replaced) : replaced;
    } else if (value instanceof Literal) {
      return value;
    }
    ValueReader constant = constants.get(value);
    return constant != null
        ? new Literal(constant.read(), value.type())
        : ((Variable) value).value();
  }

  /** A call that fails stays as it is, since it may be in a branch that no row takes. */
  private Expression folded(Call call) {
    Budget budget = Budget.of(execution.request().deadline());
    try {
      return new Literal(Evaluator.constant(call, budget), call.type());
    } catch (HaliteException failure) {
      return call;
    } finally {
      budget.releaseAll();
    }
  }
}
