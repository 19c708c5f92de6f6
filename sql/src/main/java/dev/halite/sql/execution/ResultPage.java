package dev.halite.sql.execution;

import com.google.common.collect.Iterables;
import com.google.common.math.LongMath;
import dev.halite.config.columns.Field;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.RowOrder;
import dev.halite.sql.paging.PageExtent;
import dev.halite.sql.paging.ReadAhead;
import dev.halite.sql.paging.ResultRows;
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
  /**
   * How many times more rows than it has returned a sort reads ahead. Its first page reads none
   * ahead, since most are the only one.
   */
  private static final long READ_AHEAD_FACTOR = 32;

  /** The total order that pages follow. */
  static List<SortKey> orderOf(AccessPath path) {
    Select select = path.requirements().select();
    return select.grouping() == null
        ? path.order().keys()
        : GroupQueryRunner.orderOf(select, select.grouping());
  }

  /** {@code returned} counts the rows of earlier pages. */
  static ResultPage read(
      PartitionReads reads, PageExtent extent, long returned, ReadAhead.Reader readAhead) {
    if (extent.allowed() <= 0) {
      return new ResultPage(List.of(), null);
    }
    return reads.readPage(
        () -> assemble(reads, extent, answer(reads, extent, returned, readAhead)));
  }

  /**
   * Whether the order uses only the primary key, so that no update can move a row between pages.
   */
  static boolean hasFixedOrder(AccessPath path) {
    Select select = path.requirements().select();
    List<Field> key = select.table().key().fields();
    return select.grouping() == null
        && Iterables.all(
            path.order().keys(), each -> key.containsAll(Expressions.fields(each.expression())));
  }

  private static ResultRows answer(
      PartitionReads reads, PageExtent extent, long returned, ReadAhead.Reader readAhead) {
    AccessPath path = reads.path();
    Select.Grouping grouping = path.requirements().select().grouping();
    if (grouping != null) {
      return extent.skipping(
          readAhead.rows(
              orderOf(path),
              extent,
              after -> GroupQueryRunner.sorted(reads, grouping, after, extent.remaining())));
    } else if (returned == 0 || (path.order().followsScan() && !path.sortsFetchedRows())) {
      return withoutRepeats(
          extent.skipping(RowQueryRunner.of(reads, extent.after(), extent.expected())), path);
    }
    long count =
        Math.max(
            extent.expected(),
            Math.min(extent.remaining(), LongMath.saturatedMultiply(returned, READ_AHEAD_FACTOR)));
    return withoutRepeats(
        readAhead.rows(orderOf(path), extent, after -> RowQueryRunner.sorted(reads, after, count)),
        path);
  }

  private static ResultPage assemble(PartitionReads reads, PageExtent extent, ResultRows answer) {
    AccessPath path = reads.path();
    List<ResultRows.Row> rows = extent.take(answer, reads.newReservation());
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

  /** Drops repeats: a row whose sort keys change during the read can appear at both positions. */
  static ResultRows withoutRepeats(ResultRows answer, AccessPath path) {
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
