package dev.halite.sql.paging;

import com.google.common.math.LongMath;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.sql.requests.StatementRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a page lies in the answer.
 *
 * @param after the sort keys at which the page before it ended
 * @param skip the rows of an OFFSET
 * @param allowed how many more rows the LIMIT allows
 */
public record PageExtent(
    @Nullable List<@Nullable Object> after, long skip, int pageSize, long allowed) {
  /** A page ends early once its rows reach this size. */
  private static final long MOST_BYTES = 32L << 20;

  private static final int MOST_ROWS_IN_PARTITION_SCOPE = 2_000;

  /** The page that follows {@code returned} rows of a query with a LIMIT and an OFFSET. */
  public static PageExtent of(
      StatementRequest request,
      @Nullable List<@Nullable Object> after,
      long returned,
      long limit,
      long offset) {
    return new PageExtent(
        after,
        after == null ? offset : 0,
        request.scope() == StatementRequest.Scope.PARTITION
            ? Math.min(request.pageSize(), MOST_ROWS_IN_PARTITION_SCOPE)
            : request.pageSize(),
        limit - returned);
  }

  /** The rows that reading the page takes. One row past the page tells whether there are more. */
  public long expected() {
    return LongMath.saturatedAdd(skip, Math.min(pageSize + 1L, allowed));
  }

  /** The rows that this page and all later ones take. */
  public long remaining() {
    return LongMath.saturatedAdd(skip, allowed);
  }

  /** Passes over the rows of the OFFSET, and returns {@code answer}. */
  public ResultRows skipping(ResultRows answer) {
    long skipped = 0;
    while (skipped < skip && answer.next() != null) {
      skipped++;
    }
    return answer;
  }

  public List<ResultRows.Row> take(ResultRows answer, MemoryReservation memory) {
    long mostBytes = Math.min(MOST_BYTES, memory.maxBytes() / 4);
    return answer.take(Math.min(pageSize, allowed), mostBytes, memory);
  }
}
