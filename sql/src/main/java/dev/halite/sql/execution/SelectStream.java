package dev.halite.sql.execution;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.halite.config.limits.Budget;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.partition.GroupMerger;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.paging.PageExtent;
import dev.halite.sql.paging.ResultRows;
import dev.halite.sql.planning.AccessPath;
import dev.halite.sql.planning.Plan;
import dev.halite.sql.planning.Planner;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.select.Select;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads all rows of a query on one table, for a plan that goes on to combine them. Reading throws
 * {@link ConsistentReader.CutExpiredException} if an index can no longer answer as it did for the
 * first rows.
 */
public final class SelectStream implements AutoCloseable {
  /** The first round of a scan that can resume. Each later round doubles the total. */
  private static final long FIRST_ROUND_ROWS = 4_096;

  private final Select select;
  private final MemoryAccount memory;
  private final Plan plan;
  private final PartitionReads reads;
  private final Demand demand;
  private final long roundBytes;

  /** How many of a query's rows will be taken. */
  public enum Demand {
    /** The first few, which must be the same at each run; or more than one round holds. */
    IN_ORDER,

    /** All, in any order. */
    ALL,
    /** As ALL, where the WHERE lists a large share of the table's keys. */
    ALL_OF_MANY_KEYS;

    public Plan plan(Select select, StatementRequest.Scope scope, long now, Budget budget) {
      return this == IN_ORDER
          ? Planner.plan(select, scope, null, now, budget)
          : Planner.planBulk(select, scope, this == ALL_OF_MANY_KEYS, now, budget);
    }
  }

  /** Plans the query. Its memory comes from the request's, until {@link #close}. */
  public SelectStream(
      Partitions partitions, Select select, Demand demand, StatementRequest request, long now) {
    this.demand = demand;
    this.roundBytes = roundBytes(request);
    this.select = select;
    this.memory = request.deadline().memory().child();
    StatementRequest own = request.with(memory);
    this.plan = demand.plan(select, request.scope(), now, Budget.of(own.deadline()));
    this.reads = new PartitionReads(partitions, plan.path(), own, now);
  }

  /**
   * Passes rows to {@code sink} until it returns false, and returns whether it never did. A group's
   * row is its keys and aggregates, whatever the columns.
   */
  public boolean forEachRow(Predicate<List<@Nullable Object>> sink) {
    if (select.grouping() != null) {
      return GroupQueryRunner.groups(reads, select.grouping()).stream().allMatch(sink);
    }
    Collection<PartitionResult> whole = demand == Demand.IN_ORDER ? null : readAtOnce();
    if (whole == null) {
      return forEachInOrder(sink);
    }
    for (PartitionResult result : whole) {
      for (List<@Nullable Object> row : result.rows()) {
        if (!sink.test(row)) {
          return false;
        }
      }
    }
    return true;
  }

  /**
   * All rows in one round, which needs no sort keys and no merge. Null if they are too many for
   * that.
   */
  private @Nullable Collection<PartitionResult> readAtOnce() {
    AccessPath path = plan.path();
    List<Integer> partitions = path.pruning().partitions();
    // A whole table is probably large, and resuming its scan costs little.
    if (path.fetches() || (path.index() == null && select.where().equals(Expression.TRUE))) {
      return null;
    }
    Output.Rows output =
        new Output.Rows(
            select.expressions(),
            List.of(),
            null,
            Integer.MAX_VALUE,
            0,
            roundBytes / Math.max(1, partitions.size()));
    Collection<PartitionResult> results =
        new TreeMap<>(reads.readPage(() -> reads.scan(Maps.toMap(partitions, partition -> output))))
            .values();
    return results.stream()
            .anyMatch(
                result ->
                    output.isFilledBy(result.rows().size(), SizeEstimator.ofRows(result.rows())))
        ? null
        : results;
  }

  private boolean forEachInOrder(Predicate<List<@Nullable Object>> sink) {
    AccessPath path = plan.path();
    PageExtent all =
        new PageExtent(
            null, select.offset(), 0, select.limit() == null ? Long.MAX_VALUE : select.limit());
    // Where another round would scan again, or could miss a row that moves, one round takes all
    // that fits.
    boolean resumes = path.order().followsScan() && ResultPage.hasFixedOrder(path);
    ResultRows rows =
        all.skipping(
            ResultPage.withoutRepeats(
                RowQueryRunner.of(
                    reads,
                    null,
                    Math.max(
                        1,
                        resumes ? Math.min(FIRST_ROUND_ROWS, all.remaining()) : all.remaining())),
                path));
    int keys = path.order().keys().size();
    for (long left = all.allowed(); left > 0; left--) {
      ResultRows.Row row = rows.next();
      if (row == null) {
        break;
      } else if (!sink.test(row.values().subList(keys, row.values().size()))) {
        return false;
      }
    }
    return true;
  }

  /**
   * As {@link #forEachRow}, for the groups of each partition: the keys, then the aggregates'
   * states.
   */
  public boolean forEachPartialGroup(Predicate<List<@Nullable Object>> sink) {
    Select.Grouping grouping = requireNonNull(select.grouping());
    boolean[] open = {true};
    reads.readAll(
        new GroupMerger(grouping.keys(), grouping.aggregates(), reads.newReservation())
            .partialOutput(),
        groups -> open[0] = open[0] && groups.rows().stream().allMatch(sink));
    return open[0];
  }

  /** The most that the rows of one round may hold. */
  public static long roundBytes(StatementRequest request) {
    return request.maxBytes() / 4;
  }

  public Plan plan() {
    return plan;
  }

  public StatementResult.Stats stats() {
    return reads.stats();
  }

  public List<StatementResult.Warning> warnings() {
    return SelectRunner.warningsOf(plan, reads);
  }

  @Override
  public void close() {
    memory.release();
  }
}
