package dev.halite.sql.paging;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.halite.config.values.Values;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.paging.ResultRows.Row;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult.Heading;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows that a costly query has computed beyond its page, so that later pages need not
 * compute them again. A cursor says where to go on without them, so they can be dropped at any
 * time, and another node can answer. Thread-safe.
 */
public final class ReadAhead {
  /** A query that examines fewer rows is run again for each page. */
  private static final long LEAST_COST = 5_000;

  private static final Duration IDLE_LIMIT = Duration.ofMinutes(1);
  private static final Duration AGE_LIMIT = Duration.ofMinutes(5);
  private static final int WEIGHT_BYTES = 1024;

  private final SecureRandom tokens = new SecureRandom();
  private final Cache<Key, Kept> kept;

  /** The headings are part of the key, since a table may gain a column between two pages. */
  private record Key(long token, long query, List<Heading> headings) {}

  /** The rows that follow a position, or the first if that is null. */
  private record Kept(@Nullable List<@Nullable Object> start, Batch batch) {}

  /**
   * What one run of a query gave.
   *
   * @param complete whether no rows follow these
   * @param cost the rows that the run examined; 0 if the rows must not be kept
   */
  public record Batch(List<Row> rows, boolean complete, long cost) {}

  /**
   * Runs a query for its rows after a position, or from the start if that is null. An incomplete
   * batch has rows.
   */
  @FunctionalInterface
  public interface Run {
    Batch after(@Nullable List<@Nullable Object> position);
  }

  /** Keeps rows of at most this size in all. */
  public ReadAhead(long mostBytes) {
    this.kept =
        CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .expireAfterAccess(IDLE_LIMIT)
            .expireAfterWrite(AGE_LIMIT)
            .maximumWeight(mostBytes / WEIGHT_BYTES)
            .<Key, Kept>weigher((key, rows) -> weightOf(rows.batch()))
            .build();
  }

  /** For one request. {@code cursor} is null on the first page. */
  public Reader open(
      StatementRequest request, @Nullable PageCursor cursor, List<Heading> headings) {
    return new Reader(request, cursor == null ? 0 : cursor.readAhead(), headings);
  }

  /** Compares a row's sort keys with a position, as far as the shorter goes. */
  public static int compare(
      List<SortKey> order, List<@Nullable Object> keys, List<@Nullable Object> position) {
    for (int i = 0; i < order.size() && i < keys.size() && i < position.size(); i++) {
      int sign = Values.compare(keys.get(i), position.get(i));
      if (sign != 0) {
        return order.get(i).descending() ? -sign : sign;
      }
    }
    return 0;
  }

  private static int weightOf(Batch batch) {
    long bytes = 0;
    for (Row row : batch.rows()) {
      bytes += SizeEstimator.ofRow(row.values());
    }
    return Ints.saturatedCast(1 + bytes / WEIGHT_BYTES);
  }

  /** One request's access to the rows of its query. */
  public final class Reader {
    private final StatementRequest request;
    private final List<Heading> headings;
    private long token;

    private Reader(StatementRequest request, long token, List<Heading> headings) {
      this.request = request;
      this.token = token;
      this.headings = headings;
    }

    /** What the next cursor must carry. */
    public long token() {
      return token;
    }

    /** The rows from the start of a page: those that are kept, and then those of further runs. */
    public ResultRows rows(List<SortKey> order, PageExtent page, Run run) {
      List<@Nullable Object> after = page.after();
      Kept found = token == 0 || after == null ? null : kept.getIfPresent(key());
      if (after != null && found != null && reaches(found, after, order)) {
        int first =
            -1
                - Collections.binarySearch(
                    Lists.transform(found.batch().rows(), Row::position),
                    after,
                    (keys, position) -> compare(order, keys, position) > 0 ? 1 : -1);
        // Another node may have given pages beyond the kept rows.
        if (first < found.batch().rows().size() || found.batch().complete()) {
          return new Rows(found.batch(), first, run, order.size(), page);
        }
      }
      return new Rows(compute(run, after, page), 0, run, order.size(), page);
    }

    private static boolean reaches(Kept rows, List<@Nullable Object> after, List<SortKey> order) {
      List<@Nullable Object> start = rows.start();
      int sign = start == null ? -1 : compare(order, start, after);
      return sign < 0 || (sign == 0 && after.size() <= requireNonNull(start).size());
    }

    private Batch compute(Run run, @Nullable List<@Nullable Object> after, PageExtent page) {
      Batch batch = run.after(after);
      if (batch.cost() >= LEAST_COST && batch.rows().size() > page.pageSize() + 1L) {
        token = token == 0 ? tokens.nextLong() | 1 : token;
        kept.put(key(), new Kept(after, batch));
      }
      return batch;
    }

    private Key key() {
      return new Key(token, PageCursor.hashOf(request), headings);
    }

    private final class Rows implements ResultRows {
      private final Run run;
      private final int keys;
      private final PageExtent page;
      private Batch batch;
      private int next;

      Rows(Batch batch, int next, Run run, int keys, PageExtent page) {
        this.batch = batch;
        this.next = next;
        this.run = run;
        this.keys = keys;
        this.page = page;
      }

      @Override
      public @Nullable Row next() {
        if (next == batch.rows().size() && !batch.complete()) {
          batch = compute(run, batch.rows().get(next - 1).position().subList(0, keys), page);
          next = 0;
        }
        if (next < batch.rows().size()) {
          return batch.rows().get(next++);
        } else if (token != 0) {
          kept.invalidate(key());
        }
        return null;
      }
    }
  }
}
