package dev.halite.sql.paging;

import dev.halite.plan.partition.MemoryReservation;
import dev.halite.plan.partition.SizeEstimator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a query in their order, from where the page starts. */
public interface ResultRows {
  /**
   * One row.
   *
   * @param position begins with the sort keys under which the row was found
   * @param values the row's current sort keys, then the columns
   */
  record Row(List<@Nullable Object> position, List<@Nullable Object> values) {}

  /** Null after the last. */
  @Nullable Row next();

  /** The next rows, up to a count, and no more than the first that passes a size. */
  default List<Row> take(long count, long mostBytes, MemoryReservation memory) {
    List<Row> rows = new ArrayList<>();
    long bytes = 0;
    while (rows.size() < count && bytes <= mostBytes) {
      Row row = next();
      if (row == null) {
        break;
      }
      rows.add(row);
      bytes += SizeEstimator.ofRow(row.values());
      memory.growTo(bytes);
    }
    return rows;
  }
}
