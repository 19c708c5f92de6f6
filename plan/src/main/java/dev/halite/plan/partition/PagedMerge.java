package dev.halite.plan.partition;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Lists;
import dev.halite.plan.expressions.SortKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Merges the sorted rows of several partitions, which arrive in pages. Each row begins with its
 * sort keys. A partition's next page is read only when the merge needs that partition's next row.
 * For one thread.
 *
 * <p>Of rows with equal sort keys only one is returned: where a stale copy answers, a row that has
 * moved can be in two partitions.
 */
public final class PagedMerge extends AbstractIterator<List<@Nullable Object>> {
  private final int keys;
  private final RowOrder order;
  private final Pager pager;
  private final List<Feed> feeds;
  private final PriorityQueue<Feed> byFirstRow;
  private boolean needsPages;
  private @Nullable List<@Nullable Object> previous;

  /** Decides which partitions to ask and for how many rows, and asks them. */
  @FunctionalInterface
  public interface Pager {
    /** Adds a page to each feed that {@link Feed#needsPage}, and may add one to others. */
    void fill(List<Feed> feeds);
  }

  /** The rows of one partition that have arrived and are not yet merged. */
  public final class Feed {
    private final int partition;
    private final Deque<List<@Nullable Object>> rows = new ArrayDeque<>();
    private @Nullable List<@Nullable Object> after;
    private int lastLimit;
    private long lastPageBytes;
    private boolean exhausted;

    private Feed(int partition, @Nullable List<@Nullable Object> after) {
      this.partition = partition;
      this.after = after;
    }

    public int partition() {
      return partition;
    }

    public Collection<List<@Nullable Object>> rows() {
      return Collections.unmodifiableCollection(rows);
    }

    /** The sort keys after which the next page starts, or null to start at the first row. */
    public @Nullable List<@Nullable Object> after() {
      return after;
    }

    /** The row limit with which the last page was read, or 0 before the first page. */
    public int lastLimit() {
      return lastLimit;
    }

    public long lastPageBytes() {
      return lastPageBytes;
    }

    /** Whether the partition's last page has arrived. */
    public boolean isExhausted() {
      return exhausted;
    }

    public boolean needsPage() {
      return rows.isEmpty() && !exhausted;
    }

    /** Appends the answer to an output. A page that reaches neither of its limits is the last. */
    public void add(Output.Rows asked, List<List<@Nullable Object>> page) {
      rows.addAll(page);
      lastLimit = asked.limit();
      lastPageBytes = SizeEstimator.ofRows(page);
      exhausted = !asked.isFilledBy(page.size(), lastPageBytes);
      if (!exhausted) {
        after = new ArrayList<>(page.get(page.size() - 1).subList(0, keys));
      }
    }
  }

  /** Merges the rows whose sort keys come after {@code after}, or all rows if that is null. */
  public PagedMerge(
      List<SortKey> keys,
      List<Integer> partitions,
      @Nullable List<@Nullable Object> after,
      Pager pager) {
    this.keys = keys.size();
    this.order = new RowOrder(keys);
    this.pager = pager;
    this.byFirstRow =
        new PriorityQueue<>((a, b) -> order.compare(a.rows.getFirst(), b.rows.getFirst()));
    this.feeds = List.copyOf(Lists.transform(partitions, partition -> new Feed(partition, after)));
    this.needsPages = !feeds.isEmpty();
  }

  /** Reads the pages for the next row now, rather than during iteration. */
  public void prefetch() {
    if (needsPages) {
      pager.fill(feeds);
      byFirstRow.clear();
      for (Feed feed : feeds) {
        if (!feed.rows.isEmpty()) {
          byFirstRow.add(feed);
        }
      }
      needsPages = false;
    }
  }

  @Override
  protected @Nullable List<@Nullable Object> computeNext() {
    while (true) {
      prefetch();
      Feed feed = byFirstRow.poll();
      if (feed == null) {
        return endOfData();
      }
      List<@Nullable Object> row = feed.rows.removeFirst();
      needsPages = feed.needsPage();
      if (!feed.rows.isEmpty()) {
        byFirstRow.add(feed);
      }
      if (previous == null || order.compare(previous, row) != 0) {
        previous = row;
        return row;
      }
    }
  }
}
