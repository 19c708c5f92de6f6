package dev.halite.topology.tasks;

import com.google.common.collect.Comparators;
import java.time.Duration;

/**
 * How fast a task does pending maintenance, such as backfills and expiry: it works for one {@code
 * step} in each {@code period}. Input records wait for at most one step of each task.
 */
record MaintenanceRate(Duration period, Duration step) {
  /**
   * A table's tasks share half of their pipeline's time. Each step costs a transaction, so steps
   * are few and long.
   */
  static MaintenanceRate ofTable(int partitions) {
    return sharing(Duration.ofMillis(200), Duration.ofMillis(100), partitions);
  }

  /**
   * An index's tasks share a quarter of the time, which expires keys faster than a table can make
   * entries. Steps are short because an index must read its own tombstones back, and a large batch
   * of them would delay later entries.
   */
  static MaintenanceRate ofIndex(int partitions) {
    return sharing(Duration.ofMillis(20), Duration.ofMillis(5), partitions);
  }

  /** Divides a share among partitions, but never into steps too short to be useful. */
  private static MaintenanceRate sharing(Duration period, Duration share, int partitions) {
    return new MaintenanceRate(
        period, Comparators.max(period.dividedBy(40), share.dividedBy(partitions)));
  }
}
