package dev.halite.sql.checking;

import com.google.common.collect.Sets;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Partitions;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Compares one index with the rows of its table.
 *
 * <p>Both sides first count and sum their {@link Fingerprints} by bucket. Only where those totals
 * differ are the fingerprints themselves fetched, a few buckets at a time. An index follows its
 * table a little later, so a difference counts only if it is still there once the index has caught
 * up.
 */
public final class IndexCheck {
  private static final int BYTES_PER_FINGERPRINT = 256;

  private final Partitions partitions;
  private final Table table;
  private final Clock clock;
  private final Deadline deadline;
  private final Fingerprints fingerprints;
  private final long mostFetched;

  /**
   * The differences found. An entry with old values, or in the wrong partition, counts as both
   * missing and stale.
   *
   * @param missing rows that lack their entry, or whose entry a search would not find by its values
   * @param stale entries that belong to no row
   */
  public record Differences(long missing, long stale) {}

  public IndexCheck(
      Partitions partitions,
      Table table,
      Index index,
      Clock clock,
      Deadline deadline,
      long maxBytes) {
    this.partitions = partitions;
    this.table = table;
    this.clock = clock;
    this.deadline = deadline;
    this.fingerprints = new Fingerprints(partitions, table, index, deadline, maxBytes);
    this.mostFetched = maxBytes / BYTES_PER_FINGERPRINT;
  }

  public Differences run() {
    long missing = 0;
    long stale = 0;
    for (List<Long> buckets : differingBuckets()) {
      for (int surplus : lastingDifferences(buckets)) {
        missing += Math.max(0, surplus);
        stale += Math.max(0, -surplus);
      }
    }
    return new Differences(missing, stale);
  }

  /** The buckets whose totals differ, in groups whose fingerprints fit in memory. */
  private List<List<Long>> differingBuckets() {
    long now = clock.millis();
    Map<Long, Fingerprints.Total> rows = fingerprints.totals(Fingerprints.Side.ROWS, now);
    Map<Long, Fingerprints.Total> entries = fingerprints.totals(Fingerprints.Side.ENTRIES, now);
    List<List<Long>> groups = new ArrayList<>();
    long fetched = 0;
    for (long bucket : Sets.union(rows.keySet(), entries.keySet())) {
      Fingerprints.Total ofRows = rows.getOrDefault(bucket, Fingerprints.Total.NONE);
      Fingerprints.Total ofEntries = entries.getOrDefault(bucket, Fingerprints.Total.NONE);
      if (!ofRows.equals(ofEntries)) {
        long size = ofRows.count() + ofEntries.count();
        if (groups.isEmpty() || fetched + size > mostFetched) {
          groups.add(new ArrayList<>());
          fetched = 0;
        }
        groups.get(groups.size() - 1).add(bucket);
        fetched += size;
      }
    }
    return groups;
  }

  private Collection<Integer> lastingDifferences(List<Long> buckets) {
    Map<Long, Integer> differences = differences(buckets);
    if (!differences.isEmpty()) {
      partitions.awaitFresh(table, deadline);
      differences.entrySet().retainAll(differences(buckets).entrySet());
    }
    return differences.values();
  }

  /** For each fingerprint on which the sides disagree, the count of rows minus that of entries. */
  private Map<Long, Integer> differences(List<Long> buckets) {
    long now = clock.millis();
    Map<Long, Integer> surplus = new HashMap<>();
    fingerprints.forEach(
        Fingerprints.Side.ROWS, buckets, now, print -> surplus.merge(print, 1, Integer::sum));
    fingerprints.forEach(
        Fingerprints.Side.ENTRIES, buckets, now, print -> surplus.merge(print, -1, Integer::sum));
    surplus.values().removeIf(count -> count == 0);
    return surplus;
  }
}
