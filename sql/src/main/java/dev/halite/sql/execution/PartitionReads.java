package dev.halite.sql.execution;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.ConsistentReader;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Match;
import dev.halite.plan.expressions.Expression.Score;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.ConsistentCut;
import dev.halite.plan.partition.FacetTable;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.TextStatistics;
import dev.halite.plan.predicates.Condition;
import dev.halite.sql.planning.AccessPath;
import dev.halite.sql.planning.TimeSlots;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Makes one request's calls to partitions, and counts the rows that they read. */
final class PartitionReads {
  private final Partitions partitions;
  private final AccessPath path;
  private final StatementRequest request;
  private final long now;

  /** Null unless the path is a repartitioned index. */
  private final @Nullable ConsistentReader indexReader;

  private final Set<Integer> consulted = new HashSet<>();
  private List<TextStatistics> statistics = List.of();
  private @Nullable Long recordsBehind;
  private @Nullable List<Expression> pendingFacets;
  private @Nullable FacetTable counts;
  private Deadline deadline;
  private long rowsRead;
  private long rowsMoved;

  PartitionReads(Partitions partitions, AccessPath path, StatementRequest request, long now) {
    this.partitions = partitions;
    this.path = path;
    this.request = request;
    this.now = now;
    this.deadline = request.deadline();
    Index index = ownerOfPartitions();
    this.indexReader =
        index == null
            ? null
            : new ConsistentReader(
                partitions, path.requirements().table(), index, request.allowStale());
  }

  AccessPath path() {
    return path;
  }

  long maxBytes() {
    return request.maxBytes();
  }

  Deadline deadline() {
    return deadline;
  }

  /**
   * Reads one page, and releases the memory of the page before. If the index's cut expires during
   * the read, the page starts again at a new cut.
   */
  <T> T readPage(Supplier<T> page) {
    while (true) {
      deadline = request.deadline().nextStep();
      try {
        return page.get();
      } catch (ConsistentReader.CutExpiredException expired) {
        requireNonNull(indexReader).moveTo(null);
        counts = null;
      }
    }
  }

  /** The cut at which the repartitioned index was read, or the initial cut for any other path. */
  ConsistentCut cut() {
    return requireNonNullElse(indexReader == null ? null : indexReader.cut(), ConsistentCut.START);
  }

  /** Makes later reads of the index use an earlier page's cut, until that cut expires. */
  void resumeAt(ConsistentCut cut) {
    if (indexReader != null) {
      indexReader.moveTo(cut);
    }
  }

  /** A budget for expressions that this node evaluates itself. */
  Budget newBudget() {
    return Budget.of(deadline);
  }

  /** A reservation for memory that is held until the page is done. */
  MemoryReservation newReservation() {
    return new MemoryReservation(maxBytes(), deadline.memory());
  }

  /** Asks some of the path's partitions, each for an output with its own size limit. */
  Map<Integer, PartitionResult> scan(Map<Integer, Output.Rows> outputs) {
    List<Expression> facets = pendingFacets;
    pendingFacets = null;
    Map<Integer, PartitionResult> counted = facets == null ? null : scanCounting(outputs, facets);
    if (counted != null) {
      return counted;
    }
    Map<Integer, PartitionQuery> queries = new HashMap<>();
    outputs.forEach(
        (partition, rows) -> queries.put(partition, scanOf(partition, rows, maxBytes())));
    return ask(ownerOfPartitions(), queries);
  }

  /**
   * Makes the next {@link #scan} count its matches too. That scan must ask every partition from its
   * first row on.
   */
  void countWithNextScan(List<Expression> facets) {
    pendingFacets = facets;
  }

  /** The counts that came with a scan, or null if none did. */
  @Nullable FacetTable counts() {
    return counts;
  }

  /** Null if the counts of all partitions are too large to take at once. */
  private @Nullable Map<Integer, PartitionResult> scanCounting(
      Map<Integer, Output.Rows> outputs, List<Expression> facets) {
    Map<Integer, PartitionQuery> queries = new HashMap<>();
    long share = maxBytes() / Math.max(1, outputs.size());
    outputs.forEach(
        (partition, rows) ->
            queries.put(partition, scanOf(partition, new Output.Counted(rows, facets), share)));
    Map<Integer, PartitionResult> results;
    try {
      results = ask(ownerOfPartitions(), queries);
    } catch (HaliteException e) {
      if (e.code() != ErrorCode.LIMIT_EXCEEDED) {
        throw e;
      }
      return null;
    }
    FacetTable merged =
        new FacetTable(
            facets.size(), new MemoryReservation(maxBytes(), request.deadline().memory()));
    results.values().forEach(result -> merged.merge(requireNonNull(result.counts())));
    counts = merged;
    return results;
  }

  /** Computes an output of any size over all matching rows, and passes on its partial results. */
  void readAll(Output output, Consumer<PartitionResult> consumer) {
    if (path.fetches()) {
      new RowFetcher(this).fetchAll(output, consumer);
    } else {
      askInBatches(
          ownerOfPartitions(),
          path.pruning().partitions(),
          (partition, maxBytes) -> scanOf(partition, output, maxBytes),
          consumer);
    }
  }

  /** Looks up rows by key in the table, and computes an output of those that meet the condition. */
  void lookUp(Collection<List<Object>> keys, Output output, Consumer<PartitionResult> consumer) {
    Condition filter = path.requirements().condition();
    ToIntFunction<List<Object>> router = path.requirements().table().router();
    Map<Integer, List<List<Object>>> routed = new TreeMap<>();
    for (List<Object> key : keys) {
      routed.computeIfAbsent(router.applyAsInt(key), unused -> new ArrayList<>()).add(key);
    }
    askInBatches(
        null,
        List.copyOf(routed.keySet()),
        (partition, maxBytes) -> {
          Access access = new Access.KeyLookup(requireNonNull(routed.get(partition)));
          return PartitionQuery.of(access, filter, output, now, maxBytes);
        },
        consumer);
  }

  StatementResult.Stats stats() {
    Index index = path.index();
    TimeSlots slots = path.slots();
    Table table = path.requirements().table();
    return new StatementResult.Stats(
        index == null ? null : index.name(),
        consulted.size(),
        path.pruning().total(),
        slots == null || consulted.isEmpty() ? 0 : slots.read(),
        slots == null ? 0 : slots.total(),
        rowsRead,
        new StatementResult.Reach(
            table.database(), table.name(), consulted, slots == null ? null : slots.period()));
  }

  /**
   * What it would take to read the same again; 0 after a stale copy has answered, since each page
   * must warn of that.
   */
  long cost() {
    return recordsBehind == null ? Math.max(rowsRead, rowsMoved) : 0;
  }

  /**
   * Goes on from the numbers of rows that an earlier read for the same request examined and moved.
   */
  void continueStatsOf(PartitionReads earlier) {
    rowsRead = earlier.rowsRead;
    rowsMoved = earlier.rowsMoved;
  }

  /** The rows, entries and partial groups that partitions sent. */
  long rowsMoved() {
    return rowsMoved;
  }

  List<StatementResult.Warning> warnings() {
    return StatementResult.Warning.ofStaleness(recordsBehind);
  }

  /**
   * Asks partitions in batches, each of which shares the query's memory. If a share is too small,
   * the batch shrinks, so that a query is refused only if one partition alone needs too much.
   */
  private void askInBatches(
      @Nullable Index index,
      List<Integer> all,
      BiFunction<Integer, Long, PartitionQuery> queryOf,
      Consumer<PartitionResult> consumer) {
    int width = all.size();
    for (int done = 0; done < all.size(); ) {
      List<Integer> batch = all.subList(done, Math.min(all.size(), done + width));
      Map<Integer, PartitionQuery> queries = new HashMap<>();
      batch.forEach(each -> queries.put(each, queryOf.apply(each, maxBytes() / batch.size())));
      Map<Integer, PartitionResult> results;
      try {
        results = ask(index, queries);
      } catch (HaliteException e) {
        if (e.code() != ErrorCode.LIMIT_EXCEEDED || batch.size() == 1) {
          throw e;
        }
        width = Math.max(1, batch.size() / 4);
        continue;
      }
      for (int partition : batch) {
        deadline().check();
        consumer.accept(requireNonNull(results.get(partition)));
      }
      done += batch.size();
    }
  }

  private Map<Integer, PartitionResult> ask(
      @Nullable Index index, Map<Integer, PartitionQuery> queries) {
    deadline().check();
    Partitions.Answers answers =
        index != null
            ? requireNonNull(indexReader).query(queries, deadline())
            : partitions.query(
                path.requirements().table(), null, queries, request.allowStale(), deadline());
    if (answers.recordsBehind() != null) {
      recordsBehind = Math.max(answers.recordsBehind(), recordsBehind == null ? 0 : recordsBehind);
    }
    for (PartitionResult result : answers.results().values()) {
      rowsRead += result.rowsRead();
      rowsMoved += result.rows().size();
      if (statistics.isEmpty() && path.pruning().total() == 1) {
        statistics = result.statistics();
      }
    }
    return answers.results();
  }

  private PartitionQuery scanOf(int partition, Output output, long maxBytes) {
    consulted.add(partition);
    return new PartitionQuery(
        path.access(partition, output.withoutCounts()),
        path.filter(),
        output,
        now,
        path.requirements().select().asOf(),
        statistics(),
        maxBytes);
  }

  /**
   * The word statistics of the whole index, so that a score does not depend on which partitions are
   * read. An index of one partition returns them with its first answer.
   */
  private List<TextStatistics> statistics() {
    List<Score> scores = path.requirements().scores();
    if (statistics.isEmpty() && !scores.isEmpty() && path.pruning().total() > 1) {
      statistics = gather(scores);
    }
    return statistics;
  }

  private List<TextStatistics> gather(List<Score> scores) {
    Output output = new Output.Statistics(scores.stream().map(Score::match).toList());
    Map<Integer, PartitionQuery> queries = new HashMap<>();
    PartitionQuery query =
        PartitionQuery.of(Access.Search.EVERYTHING, Condition.ALL, output, now, maxBytes());
    for (int partition = 0; partition < path.pruning().total(); partition++) {
      queries.put(partition, query);
    }
    Map<Match, TextStatistics> totals = new LinkedHashMap<>();
    for (PartitionResult result : ask(ownerOfPartitions(), queries).values()) {
      result.statistics().forEach(each -> totals.merge(each.search(), each, TextStatistics::plus));
    }
    return List.copyOf(totals.values());
  }

  /** The index whose partitions the path reads, or null if they are the table's. */
  private @Nullable Index ownerOfPartitions() {
    Index index = path.index();
    return index != null && index.isRepartitioned() ? index : null;
  }
}
