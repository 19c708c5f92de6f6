package dev.halite.sql.execution;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.RowOrder;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.planning.Ordering;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Merges the sorted rows of several partitions. Each is first asked for little more than its share
 * of the rows that are expected, and again only if it runs dry. Where a change can move a row in
 * the order, one that would run dry is asked anew before any row is taken, since a row could slip
 * between two of its answers.
 */
final class MergedRows {
  /** Room for chance in how rows are spread, which matters most for small shares. */
  private static final int SPARE_ROWS = 32;

  /** What one round may bring, where another round is cheap. */
  private static final long ROUND_BYTES = 32L << 20;

  private final Source source;
  private final Ordering ordering;
  private final RowOrder order;
  private final List<Expression> columns;
  private final long expected;
  private final boolean fixedOrder;
  private final long bytesPerFeed;
  private final MemoryReservation holding;
  private final List<Feed> feeds = new ArrayList<>();
  private final PriorityQueue<Feed> ready;
  private boolean starved = true;
  private long delivered;
  private @Nullable List<@Nullable Object> previous;

  /** Gives each partition's answer to its output. */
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
   */
  record Wanted(
      Ordering ordering,
      List<Expression> columns,
      @Nullable List<@Nullable Object> after,
      long expected,
      boolean fixedOrder) {}

  /** One partition's rows that have arrived, and where to go on from. */
  private static final class Feed {
    final int partition;
    final Deque<List<@Nullable Object>> rows = new ArrayDeque<>();
    @Nullable List<@Nullable Object> after;
    int batch;
    long batchBytes;
    boolean exhausted;

    Feed(int partition, @Nullable List<@Nullable Object> after) {
      this.partition = partition;
      this.after = after;
    }
  }

  MergedRows(Source source, List<Integer> partitions, Wanted wanted, MemoryReservation holding) {
    long maxBytes = holding.maxBytes();
    this.holding = holding;
    this.source = source;
    this.ordering = wanted.ordering();
    this.order = new RowOrder(ordering.keys());
    this.columns = wanted.columns();
    this.fixedOrder = wanted.fixedOrder();
    this.expected = Math.min(wanted.expected(), Integer.MAX_VALUE);
    long roundBytes = ordering.followsScan() ? Math.min(ROUND_BYTES, maxBytes / 4) : maxBytes / 4;
    this.bytesPerFeed = Math.max(1, roundBytes / Math.max(1, partitions.size()));
    this.ready = new PriorityQueue<>((a, b) -> order.compare(a.rows.getFirst(), b.rows.getFirst()));
    partitions.forEach(partition -> feeds.add(new Feed(partition, wanted.after())));
  }

  /** The next row, as its sort keys and then its columns; null after the last. */
  @Nullable List<@Nullable Object> next() {
    while (true) {
      if (starved) {
        refill();
      }
      Feed feed = ready.poll();
      if (feed == null) {
        return null;
      }
      List<@Nullable Object> row = feed.rows.removeFirst();
      if (feed.rows.isEmpty()) {
        starved = !feed.exhausted;
      } else {
        ready.add(feed);
      }
      // Where a stale copy answers, a row that has moved can be in two partitions.
      if (previous == null || order.compare(previous, row) != 0) {
        previous = row;
        delivered++;
        return row;
      }
    }
  }

  private void refill() {
    Map<Integer, Output.Rows> outputs = new HashMap<>();
    for (Feed feed : feeds) {
      if (!feed.exhausted && isLow(feed)) {
        feed.batch = nextBatch(feed);
        outputs.put(feed.partition, outputOf(feed));
      }
    }
    Map<Integer, PartitionResult> results = outputs.isEmpty() ? Map.of() : source.read(outputs);
    if (delivered == 0 && !fixedOrder) {
      results = withEnoughRows(results);
    }
    ready.clear();
    long carried = 0;
    for (Feed feed : feeds) {
      if (outputs.containsKey(feed.partition)) {
        take(feed, requireNonNull(results.get(feed.partition)).rows());
      } else if (!feed.rows.isEmpty()) {
        carried += feed.batchBytes;
      }
      if (!feed.rows.isEmpty()) {
        ready.add(feed);
      }
    }
    // A round gives back the memory of the one before it, whose rows may still wait here.
    holding.growTo(carried);
    starved = false;
  }

  private Output.Rows outputOf(Feed feed) {
    int tieBreakers = ordering.keys().size() - ordering.presorted();
    return new Output.Rows(
        columns, ordering.keys(), feed.after, feed.batch, tieBreakers, bytesPerFeed);
  }

  /** Replaces each first answer that ends before the expected rows do by one that does not. */
  private Map<Integer, PartitionResult> withEnoughRows(Map<Integer, PartitionResult> first) {
    Map<Integer, PartitionResult> results = new HashMap<>(first);
    while (true) {
      Map<Feed, List<@Nullable Object>> lastRows = new HashMap<>();
      for (Feed feed : feeds) {
        List<List<@Nullable Object>> rows = requireNonNull(results.get(feed.partition)).rows();
        if (feed.batch < expected && rows.size() == feed.batch) {
          lastRows.put(feed, rows.get(rows.size() - 1));
        }
      }
      Map<Integer, Output.Rows> outputs = new HashMap<>();
      for (Map.Entry<Feed, List<@Nullable Object>> last :
          lastRows.entrySet().stream().sorted(Map.Entry.comparingByValue(order)).toList()) {
        if (countUpTo(last.getValue(), results.values()) >= expected) {
          break;
        }
        Feed feed = last.getKey();
        feed.batch = Ints.saturatedCast(expected);
        outputs.put(feed.partition, outputOf(feed));
      }
      if (outputs.isEmpty()) {
        return results;
      }
      results.putAll(source.read(outputs));
    }
  }

  private long countUpTo(List<@Nullable Object> last, Collection<PartitionResult> results) {
    long count = 0;
    for (PartitionResult result : results) {
      count += Math.abs(Collections.binarySearch(result.rows(), last, order) + 1L);
    }
    return count;
  }

  /** Where resuming is cheap, feeds that will soon be empty come along, which saves round trips. */
  private boolean isLow(Feed feed) {
    if (feed.rows.isEmpty() || !ordering.followsScan() || feed.rows.size() > feed.batch / 4) {
      return feed.rows.isEmpty();
    }
    return feed.rows.size() * (long) feeds.size() < missing()
        && bytesOf(feed.rows) < bytesPerFeed / 4;
  }

  /** Past the expected rows nothing is known, so each round doubles what has been taken. */
  private long missing() {
    return delivered < expected ? expected - delivered : Math.max(delivered, SPARE_ROWS);
  }

  private int nextBatch(Feed feed) {
    long missing = missing();
    long share = missing / feeds.size();
    if (ordering.followsScan()) {
      long doubled = feed.rows.isEmpty() ? 2L * feed.batch : 0;
      return Ints.saturatedCast(
          Math.min(missing, Math.max(doubled, share + share / 8 + SPARE_ROWS)));
    }
    // Asking again means reading everything again, so it has to be rare.
    return Ints.saturatedCast(
        feed.batch == 0 ? Math.min(missing, 2 * share + 4 * SPARE_ROWS) : missing);
  }

  private void take(Feed feed, List<List<@Nullable Object>> rows) {
    feed.rows.addAll(rows);
    feed.batchBytes = bytesOf(rows);
    feed.exhausted = rows.size() < feed.batch && feed.batchBytes < bytesPerFeed;
    if (!feed.exhausted) {
      feed.after = new ArrayList<>(rows.get(rows.size() - 1).subList(0, ordering.keys().size()));
    }
  }

  private static long bytesOf(Collection<List<@Nullable Object>> rows) {
    long bytes = 0;
    for (List<@Nullable Object> row : rows) {
      bytes += SizeEstimator.ofRow(row);
    }
    return bytes;
  }
}
