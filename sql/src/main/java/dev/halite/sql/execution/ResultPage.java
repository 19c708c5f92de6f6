package dev.halite.sql.execution;

import com.google.common.math.LongMath;
import dev.halite.config.columns.Field;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.plan.partition.RowOrder;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.planning.AccessPath;
import dev.halite.sql.select.Select;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one reply.
 *
 * @param resumeAfter the sort keys of its last row, if more rows follow
 */
record ResultPage(List<List<@Nullable Object>> rows, @Nullable List<@Nullable Object> resumeAfter) {
  /** A page ends early once its rows reach this size. */
  private static final long MOST_BYTES = 32L << 20;

  /**
   * Where a page lies in the answer.
   *
   * @param after the sort keys at which the page before it ended
   * @param skip the rows of an OFFSET
   * @param allowed how many more rows the LIMIT allows
   */
  record Extent(@Nullable List<@Nullable Object> after, long skip, int pageSize, long allowed) {}

  /** The total order that pages follow. */
  static List<SortKey> orderOf(AccessPath path) {
    Select select = path.requirements().select();
    return select.grouping() == null
        ? path.order().keys()
        : GroupQueryRunner.orderOf(select, select.grouping());
  }

  static ResultPage read(PartitionReads reads, Extent extent) {
    if (extent.allowed() <= 0) {
      return new ResultPage(List.of(), null);
    }
    return reads.readPage(() -> assemble(reads, extent));
  }

  /**
   * Whether the order uses only the primary key, so that no update can move a row between pages.
   */
  static boolean hasFixedOrder(AccessPath path) {
    Select select = path.requirements().select();
    List<Field> key = select.table().key().fields();
    return select.grouping() == null
        && path.order().keys().stream()
            .allMatch(each -> key.containsAll(Expressions.fields(each.expression())));
  }

  private static ResultPage assemble(PartitionReads reads, Extent extent) {
    AccessPath path = reads.path();
    Select.Grouping grouping = path.requirements().select().grouping();
    // One row past the page tells whether there are more.
    long expected =
        LongMath.saturatedAdd(extent.skip(), Math.min(extent.pageSize() + 1L, extent.allowed()));
    ResultRows answer =
        grouping == null
            ? withoutRepeats(
                skipping(RowQueryRunner.of(reads, extent.after(), expected), extent), path)
            : skipping(GroupQueryRunner.of(reads, grouping, extent.after(), expected), extent);

    List<ResultRows.Row> rows = take(answer, extent, reads);
    List<SortKey> order = orderOf(path);
    boolean more = !rows.isEmpty() && rows.size() < extent.allowed() && answer.next() != null;
    List<@Nullable Object> resumeAfter =
        more ? rows.get(rows.size() - 1).position().subList(0, order.size()) : null;
    if (path.fetches()) {
      // A fetched row's sort keys may be newer than those of its index entry, so sort again.
      rows.sort(Comparator.comparing(ResultRows.Row::values, new RowOrder(order)));
    }
    List<List<@Nullable Object>> columns = new ArrayList<>(rows.size());
    rows.forEach(row -> columns.add(row.values().subList(order.size(), row.values().size())));
    return new ResultPage(columns, resumeAfter);
  }

  private static List<ResultRows.Row> take(ResultRows answer, Extent extent, PartitionReads reads) {
    long mostBytes = Math.min(MOST_BYTES, reads.maxBytes() / 4);
    MemoryReservation memory = reads.newReservation();
    List<ResultRows.Row> rows = new ArrayList<>();
    long bytes = 0;
    while (rows.size() < Math.min(extent.pageSize(), extent.allowed()) && bytes <= mostBytes) {
      ResultRows.Row row = answer.next();
      if (row == null) {
        break;
      }
      rows.add(row);
      bytes += SizeEstimator.ofRow(row.values());
      memory.growTo(bytes);
    }
    return rows;
  }

  private static ResultRows skipping(ResultRows answer, Extent extent) {
    long skipped = 0;
    while (skipped < extent.skip() && answer.next() != null) {
      skipped++;
    }
    return answer;
  }

  /** Drops repeats: a row whose sort keys change during the read can appear at both positions. */
  private static ResultRows withoutRepeats(ResultRows answer, AccessPath path) {
    Select select = path.requirements().select();
    List<Field> key = select.table().key().fields();
    if (select.cells() || hasFixedOrder(path)) {
      return answer;
    }
    Set<List<@Nullable Object>> seen = new HashSet<>();
    return () -> {
      ResultRows.Row row = answer.next();
      while (row != null && !seen.add(path.order().valuesOf(key, row.values()))) {
        row = answer.next();
      }
      return row;
    };
  }
}
