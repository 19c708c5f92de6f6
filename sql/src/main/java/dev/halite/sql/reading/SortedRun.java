package dev.halite.sql.reading;

import com.google.common.primitives.Ints;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Inputs;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.partition.Collector;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.operators.Execution;
import dev.halite.sql.paging.ReadAhead;
import dev.halite.sql.paging.ResultRows;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.relational.TieBreaks;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a plan for the first of its rows after a position, as many as half the query's memory holds.
 */
final class SortedRun implements ReadAhead.Run {
  private final BoundQuery query;
  private final int count;
  private final Supplier<Execution> executions;
  private StatementResult.Stats stats = StatementResult.Stats.NONE;
  private List<StatementResult.Warning> warnings = List.of();

  /** No more than {@code count} rows will be taken. */
  SortedRun(BoundQuery query, long count, Supplier<Execution> executions) {
    this.query = query;
    this.count = Ints.saturatedCast(count);
    this.executions = executions;
  }

  /**
   * The query's order, its tie breaks and its columns, then a row's number among those that equal
   * it. A row of a batch has just these values.
   */
  static List<SortKey> orderOf(BoundQuery query) {
    List<SortKey> order = keysOf(query, TieBreaks.of(query.rows()));
    order.add(new SortKey(new Literal(0L, Type.BIGINT), false));
    return order;
  }

  /** Those of the last run. */
  StatementResult.Stats stats() {
    return stats;
  }

  List<StatementResult.Warning> warnings() {
    return warnings;
  }

  @Override
  public ReadAhead.Batch after(@Nullable List<@Nullable Object> position) {
    return PlanRunner.restarting(
        () -> {
          try (Execution execution = executions.get()) {
            return run(execution, position);
          }
        });
  }

  private static List<SortKey> keysOf(BoundQuery query, List<SortKey> tieBreaks) {
    List<SortKey> keys = new ArrayList<>(query.order());
    keys.addAll(tieBreaks);
    keys.addAll(SortKey.ascending(query.expressions()));
    return keys;
  }

  private ReadAhead.Batch run(Execution execution, @Nullable List<@Nullable Object> position) {
    List<SortKey> tieBreaks = TieBreaks.of(query.rows());
    Execution.Compiled compiled = execution.compile(query, tieBreaks);
    StatementRequest request = execution.request();
    List<SortKey> keys = keysOf(compiled.query(), tieBreaks);
    Output.Rows output = new Output.Rows(List.of(), keys, null, count, 0, request.maxBytes() / 2);
    Collector first =
        Collector.of(
            output,
            /* ordered= */ false,
            new MemoryReservation(request.maxBytes(), request.deadline().memory()),
            compiled.inputs(),
            Budget.of(request.deadline()));
    BooleanSupplier isWanted =
        position == null
            ? () -> true
            : following(position, keys, compiled.inputs(), first.budget());
    compiled.rows().accept(() -> !isWanted.getAsBoolean() || first.collect());
    List<List<@Nullable Object>> rows = first.result(0).rows();
    stats = execution.stats();
    warnings = execution.warnings();
    return new ReadAhead.Batch(
        numbered(rows, keys, position),
        rows.isEmpty() || !output.isFilledBy(rows.size(), SizeEstimator.ofRows(rows)),
        warnings.isEmpty() ? execution.cost() : 0);
  }

  /**
   * Whether the current row comes after a position. Of the rows that equal a whole one, its number
   * says how many do not.
   */
  private static BooleanSupplier following(
      List<@Nullable Object> position, List<SortKey> keys, Inputs inputs, Budget budget) {
    List<ValueReader> readers =
        keys.stream()
            .limit(position.size())
            .map(key -> Evaluator.compile(key.expression(), inputs, budget))
            .toList();
    List<@Nullable Object> current = Arrays.asList(new Object[readers.size()]);
    long[] toSkip = {
      position.size() > keys.size() && position.get(keys.size()) instanceof Long number
          ? number + 1
          : Long.MAX_VALUE
    };
    return () -> {
      for (int i = 0; i < readers.size(); i++) {
        current.set(i, readers.get(i).read());
      }
      int sign = ReadAhead.compare(keys, current, position);
      budget.releaseTo(0);
      return sign > 0 || (sign == 0 && toSkip[0]-- <= 0);
    };
  }

  private static List<ResultRows.Row> numbered(
      List<List<@Nullable Object>> rows,
      List<SortKey> keys,
      @Nullable List<@Nullable Object> position) {
    List<ResultRows.Row> numbered = new ArrayList<>(rows.size());
    List<@Nullable Object> before =
        position != null && position.size() > keys.size() ? position : null;
    for (List<@Nullable Object> row : rows) {
      List<@Nullable Object> values = new ArrayList<>(row.size() + 1);
      values.addAll(row);
      values.add(
          before != null
                  && ReadAhead.compare(keys, before, row) == 0
                  && before.get(keys.size()) instanceof Long number
              ? number + 1
              : 0L);
      numbered.add(new ResultRows.Row(values, values));
      before = values;
    }
    return numbered;
  }
}
