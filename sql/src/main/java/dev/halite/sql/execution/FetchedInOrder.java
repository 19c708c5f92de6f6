package dev.halite.sql.execution;

import com.google.common.math.LongMath;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.paging.ResultRows;
import dev.halite.sql.paging.ResultRows.Row;
import dev.halite.sql.planning.AccessPath;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Follows an index's order and fetches only as many rows as the caller takes. If fetched rows fail
 * the WHERE clause, more entries are read, in growing batches.
 */
final class FetchedInOrder implements ResultRows {
  /** Small, since nothing is known yet about the size of a row. */
  private static final int FIRST_BATCH = 256;

  private final RowFetcher fetcher;
  private final MergedRows entries;
  private final Output output;
  private final long expected;
  private final MemoryReservation memory;
  private final Deque<Row> ready = new ArrayDeque<>();
  private long delivered;
  private long rejected;
  private long batchBytes;
  private int largestBatch = FIRST_BATCH;

  FetchedInOrder(
      PartitionReads reads,
      RowFetcher fetcher,
      List<Expression> columns,
      @Nullable List<@Nullable Object> after,
      long expected) {
    AccessPath path = reads.path();
    boolean exact = path.filter().equals(path.requirements().condition());
    this.fetcher = fetcher;
    this.entries =
        fetcher.entries(after, exact ? expected : LongMath.saturatedMultiply(expected, 8));
    this.output = Output.Rows.all(columns, path.order().keys());
    this.expected = expected;
    this.memory = reads.newReservation();
  }

  @Override
  public @Nullable Row next() {
    while (ready.isEmpty()) {
      List<List<@Nullable Object>> batch = nextBatch();
      if (batch.isEmpty()) {
        return null;
      }
      fetch(batch);
    }
    delivered++;
    return ready.removeFirst();
  }

  private List<List<@Nullable Object>> nextBatch() {
    long size = Math.min(largestBatch, Math.max(Math.max(1, expected - delivered), rejected));
    List<List<@Nullable Object>> batch = new ArrayList<>();
    while (batch.size() < size) {
      List<@Nullable Object> entry = entries.next();
      if (entry == null) {
        break;
      }
      batch.add(entry);
    }
    return batch;
  }

  private void fetch(List<List<@Nullable Object>> batch) {
    Map<List<Object>, List<@Nullable Object>> fetched = new HashMap<>();
    batchBytes = 0;
    fetcher.fetch(batch, output, result -> result.rows().forEach(row -> keep(row, fetched)));
    long bytesPerRow = 1 + batchBytes / Math.max(1, fetched.size());
    largestBatch =
        (int) Math.max(1, Math.min(RowFetcher.LARGEST_BATCH, memory.maxBytes() / 8 / bytesPerRow));
    for (List<@Nullable Object> entry : batch) {
      List<@Nullable Object> row = fetched.remove(fetcher.keyOf(entry));
      if (row == null) {
        rejected++;
      } else {
        ready.add(new Row(entry, row));
      }
    }
  }

  private void keep(List<@Nullable Object> row, Map<List<Object>, List<@Nullable Object>> fetched) {
    batchBytes += SizeEstimator.ofRow(row);
    memory.holdRows(batchBytes);
    fetched.put(fetcher.keyOf(row), row);
  }
}
