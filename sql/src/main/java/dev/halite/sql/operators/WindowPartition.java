package dev.halite.sql.operators;

import dev.halite.config.values.Values;
import dev.halite.plan.expressions.SortKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sorted rows of one partition of a window.
 *
 * @param firstKey where a row's sort keys begin
 */
record WindowPartition(List<@Nullable Object[]> rows, List<SortKey> order, int firstKey) {
  int size() {
    return rows.size();
  }

  boolean arePeers(int first, int second) {
    return order.isEmpty()
        || compare(first, second, rows.get(second)[firstKey + order.size() - 1]) == 0;
  }

  /**
   * Compares a row with the place that {@code current} would have if its last sort key had another
   * value.
   */
  int compare(int row, int current, @Nullable Object lastKey) {
    for (int i = 0; i < order.size(); i++) {
      int sign =
          Values.compare(
              rows.get(row)[firstKey + i],
              i == order.size() - 1 ? lastKey : rows.get(current)[firstKey + i]);
      if (sign != 0) {
        return order.get(i).descending() ? -sign : sign;
      }
    }
    return 0;
  }
}
