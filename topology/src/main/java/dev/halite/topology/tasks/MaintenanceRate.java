package dev.halite.topology.tasks;

import com.google.common.collect.Comparators;
import java.time.Duration;

/**
 * How a task works off its waiting upkeep: one step in each period. Records wait for at most one
 * step of each task.
 */
record MaintenanceRate(Duration period, Duration step) {
  /** Each step costs a transaction, so steps are few and long: half of the pipeline's time. */
  static MaintenanceRate ofTable(int partitions) {
    return sharing(Duration.ofMillis(200), Duration.ofMillis(100), partitions);
  }

  /**
   * An index reads its own tombstones back, ahead of later entries, so they leave in a trickle. A
   * quarter of the time gives out keys faster than a table can make entries.
   */
  static MaintenanceRate ofIndex(int partitions) {
    return sharing(Duration.ofMillis(20), Duration.ofMillis(5), partitions);
  }

  /** Many partitions take more than their share, rather than steps too short to be of use. */
  private static MaintenanceRate sharing(Duration period, Duration share, int partitions) {
    return new MaintenanceRate(
        period, Comparators.max(period.dividedBy(40), share.dividedBy(partitions)));
  }
}
