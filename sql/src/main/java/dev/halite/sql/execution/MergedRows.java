package dev.halite.sql.execution;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PagedMerge;
import dev.halite.plan.partition.PagedMerge.Feed;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.RowOrder;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.planning.Ordering;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A query's rows from a {@link PagedMerge}, with the sizes of the pages. Each partition is first
 * asked for little more than its share of the expected rows, and again only when those are used up.
 * Where an update can move a row in the order, the row could be missed between two pages. A first
 * page that is too short is then read again with a higher limit before any row is returned.
 */
final class MergedRows {
  /** A margin for rows that are spread unevenly, which matters most for small shares. */
  private static final int SPARE_ROWS = 32;

  /** The most that all pages of one round may hold, where another round is cheap. */
  private static final long ROUND_BYTES = 32L << 20;

  private final Source source;
  private final Ordering ordering;
  private final RowOrder order;
  private final List<Expression> columns;
  private final long expected;
  private final boolean fixedOrder;
  private final long bytesPerFeed;
  private final MemoryReservation reservation;
  private final int partitions;
  private final PagedMerge merge;
  private long delivered;

  /** Asks each partition for its output. */
  @FunctionalInterface
  interface Source {
    Map<Integer, PartitionResult> read(Map<Integer, Output.Rows> outputs);
  }

  /**
   * What to merge.
   *
   * @param after the sort keys at which an earlier page ended
   * @param expected how many rows will probably be taken
   * @param fixedOrder whether no change to a row can alter its sort keys
   * @param roundBytes the most that all pages of one round may hold
   */
  record Wanted(
      Ordering ordering,
      List<Expression> columns,
      @Nullable List<@Nullable Object> after,
      long expected,
      boolean fixedOrder,
      long roundBytes) {}

  MergedRows(
      Source source, List<Integer> partitions, Wanted wanted, MemoryReservation reservation) {

    this.reservation = reservation;
    this.source = source;
    this.ordering = wanted.ordering();
    this.order = new RowOrder(ordering.keys());
    this.columns = wanted.columns();
    this.fixedOrder = wanted.fixedOrder();
    this.expected = Math.min(wanted.expected(), Integer.MAX_VALUE);
    long roundBytes =
        ordering.followsScan() ? Math.min(ROUND_BYTES, wanted.roundBytes()) : wanted.roundBytes();
    this.bytesPerFeed = Math.max(1, roundBytes / Math.max(1, partitions.size()));
    this.partitions = partitions.size();
    this.merge = new PagedMerge(ordering.keys(), partitions, wanted.after(), this::fill);
  }

  /** The next row, as its sort keys and then its columns; null after the last. */
  @Nullable List<@Nullable Object> next() {
    if (!merge.hasNext()) {
      return null;
    }
    delivered++;
    return merge.next();
  }

  private void fill(List<Feed> feeds) {
    Map<Integer, Output.Rows> outputs = new HashMap<>();
    for (Feed feed : feeds) {
      if (feed.needsPage() || needsPageSoon(feed)) {
        outputs.put(feed.partition(), outputOf(feed, nextLimit(feed)));
      }
    }
    Map<Integer, PartitionResult> results = new HashMap<>(source.read(outputs));
    if (delivered == 0 && !fixedOrder) {
      rereadShortPages(feeds, outputs, results);
    }
    long carried = 0;
    for (Feed feed : feeds) {
      Output.Rows output = outputs.get(feed.partition());
      if (output != null) {
        feed.add(output, requireNonNull(results.get(feed.partition())).rows());
      } else if (!feed.rows().isEmpty()) {
        carried += feed.lastPageBytes();
      }
    }
    // Each round releases the previous round's memory, so claim the unmerged pages again.
    reservation.growTo(carried);
  }

  private Output.Rows outputOf(Feed feed, int limit) {
    int tieBreakers = ordering.keys().size() - ordering.presorted();
    return new Output.Rows(
        columns, ordering.keys(), feed.after(), limit, tieBreakers, bytesPerFeed);
  }

  /** Rereads, with a higher limit, each first page that ends too early. Updates both maps. */
  private void rereadShortPages(
      List<Feed> feeds, Map<Integer, Output.Rows> outputs, Map<Integer, PartitionResult> results) {
    while (true) {
      Map<Feed, List<@Nullable Object>> lastRows = new HashMap<>();
      for (Feed feed : feeds) {
        List<List<@Nullable Object>> rows = requireNonNull(results.get(feed.partition())).rows();
        int limit = requireNonNull(outputs.get(feed.partition())).limit();
        if (limit < expected && rows.size() == limit) {
          lastRows.put(feed, rows.get(rows.size() - 1));
        }
      }
      Map<Integer, Output.Rows> longer = new HashMap<>();
      for (Map.Entry<Feed, List<@Nullable Object>> last :
          lastRows.entrySet().stream().sorted(Map.Entry.comparingByValue(order)).toList()) {
        if (countUpTo(last.getValue(), results.values()) >= expected) {
          break;
        }
        longer.put(
            last.getKey().partition(), outputOf(last.getKey(), Ints.saturatedCast(expected)));
      }
      if (longer.isEmpty()) {
        return;
      }
      outputs.putAll(longer);
      results.putAll(source.read(longer));
    }
  }

  private long countUpTo(List<@Nullable Object> last, Collection<PartitionResult> results) {
    long count = 0;
    for (PartitionResult result : results) {
      count += Math.abs(Collections.binarySearch(result.rows(), last, order) + 1L);
    }
    return count;
  }

  /** Where resuming is cheap, a feed that is nearly empty is filled early, to save a round trip. */
  private boolean needsPageSoon(Feed feed) {
    int left = feed.rows().size();
    return !feed.isExhausted()
        && ordering.followsScan()
        && left <= feed.lastLimit() / 4
        && left * (long) partitions < missing()
        && SizeEstimator.ofRows(feed.rows()) < bytesPerFeed / 4;
  }

  /** The number of rows still to read. Past the expected number, each round doubles the total. */
  private long missing() {
    return delivered < expected ? expected - delivered : Math.max(delivered, SPARE_ROWS);
  }

  private int nextLimit(Feed feed) {
    long missing = missing();
    long share = missing / partitions;
    if (ordering.followsScan()) {
      long doubled = feed.needsPage() ? 2L * feed.lastLimit() : 0;
      return Ints.saturatedCast(
          Math.min(missing, Math.max(doubled, share + share / 8 + SPARE_ROWS)));
    }
    // Another request would repeat the whole scan, so ask for more rows than are likely needed.
    return Ints.saturatedCast(
        feed.lastLimit() == 0 ? Math.min(missing, 2 * share + 4 * SPARE_ROWS) : missing);
  }
}
