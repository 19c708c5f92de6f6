package dev.halite.plan.backend;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.partition.ConsistentCut;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Queries the partitions of a repartitioned index so that all answers of one request are at the
 * same {@link ConsistentCut}. Each first answer names its partition's own cut. If the cuts differ,
 * the partitions that are ahead answer again at the earliest cut. That cut includes every
 * acknowledged write, since each partition had reached it after the request began. For one thread.
 */
public final class ConsistentReader {
  private static final long LONGEST_PAUSE_MILLIS = 100;

  private final Partitions partitions;
  private final Table table;
  private final Index index;
  private final boolean allowStale;
  private @Nullable ConsistentCut cut;

  /**
   * A partition can no longer go back to the cut of earlier answers, so the caller must drop those
   * answers.
   */
  public static final class CutExpiredException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  public ConsistentReader(Partitions partitions, Table table, Index index, boolean allowStale) {
    this.partitions = partitions;
    this.table = table;
    this.index = index;
    this.allowStale = allowStale;
  }

  /** The cut of the answers so far, or null before the first. */
  public @Nullable ConsistentCut cut() {
    return cut;
  }

  /** Reads at this cut from now on or, given null, at a new one. */
  public void moveTo(@Nullable ConsistentCut next) {
    cut = next;
  }

  /** As {@link Partitions#query}. The cuts may differ only if a stale copy answers. */
  public Partitions.Answers query(Map<Integer, PartitionQuery> queries, Deadline deadline) {
    Map<Integer, PartitionResult> results = new TreeMap<>();
    Map<Integer, PartitionQuery> pending = queries;
    ConsistentCut wanted = cut;
    for (int attempt = 0; ; attempt++) {
      Partitions.Answers answers = ask(pending, wanted, deadline);
      results.putAll(answers.results());
      if (answers.recordsBehind() != null) {
        if (wanted != null) {
          results.putAll(ask(notAt(wanted, queries, results), null, deadline).results());
        }
        return new Partitions.Answers(results, answers.recordsBehind());
      }
      ConsistentCut chosen = wanted != null ? wanted : earliestOf(results.values());
      pending = notAt(chosen, queries, results);
      if (pending.isEmpty() && !chosen.isTorn()) {
        cut = results.isEmpty() ? cut : chosen;
        return new Partitions.Answers(results, null);
      }
      boolean expired =
          wanted != null && results.values().stream().anyMatch(each -> each.cut().exceeds(chosen));
      if (expired && cut != null) {
        throw new CutExpiredException();
      }
      wanted = expired || chosen.isTorn() ? null : chosen;
      pending = wanted == null ? queries : pending;
      pause(attempt, deadline);
    }
  }

  /** The error for a request that gives up on finding one cut. */
  public HaliteException unavailable() {
    return ErrorCode.UNAVAILABLE.error(
        "Rows are moving between the partitions of index %s of table %s, and some of those are too"
            + " far behind the others for an exact answer. Try again, or raise timeoutMs.",
        index.name(), table.name());
  }

  private Partitions.Answers ask(
      Map<Integer, PartitionQuery> queries, @Nullable ConsistentCut wanted, Deadline deadline) {
    Map<Integer, PartitionQuery> sent =
        wanted == null
            ? queries
            : new HashMap<>(Maps.transformValues(queries, query -> query.at(wanted)));
    return partitions.query(table, index, sent, allowStale, deadline);
  }

  private static ConsistentCut earliestOf(Collection<PartitionResult> results) {
    return results.stream()
        .map(PartitionResult::cut)
        .reduce(ConsistentCut::earliest)
        .orElse(ConsistentCut.START);
  }

  private static Map<Integer, PartitionQuery> notAt(
      ConsistentCut wanted,
      Map<Integer, PartitionQuery> queries,
      Map<Integer, PartitionResult> results) {
    Map<Integer, PartitionQuery> others = new HashMap<>();
    results.forEach(
        (partition, result) -> {
          if (!result.cut().equals(wanted)) {
            others.put(partition, requireNonNull(queries.get(partition)));
          }
        });
    return others;
  }

  /** The second attempt follows at once; later ones wait for partitions to catch up. */
  private void pause(int attempt, Deadline deadline) {
    if (deadline.hasPassed()) {
      throw unavailable();
    }
    Uninterruptibles.sleepUninterruptibly(
        Duration.ofMillis(Math.min((long) attempt * attempt, LONGEST_PAUSE_MILLIS)));
  }
}
