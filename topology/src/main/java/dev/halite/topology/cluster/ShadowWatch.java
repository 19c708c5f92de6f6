package dev.halite.topology.cluster;

import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.stores.partition.CopyFaults;
import dev.halite.stores.partition.TableStore;
import dev.halite.topology.barriers.VisibilityWaiter;
import java.util.ArrayList;
import java.util.List;

/** Waits for a shadow to catch up with its table, and reads what it has found wrong. */
record ShadowWatch(VisibilityWaiter visibility, Table table, Table shadow) {
  /** Leaves out collisions that end once the rows on their way have arrived. */
  List<String> lastingFaults(Deadline deadline) {
    CopyFaults faults = faults(deadline);
    List<String> lasting = new ArrayList<>(faults.losses());
    if (!faults.collisions().isEmpty()) {
      catchUp(deadline);
      faults(deadline).collisions().stream()
          .filter(faults.collisions()::contains)
          .forEach(lasting::add);
    }
    return lasting;
  }

  CopyFaults faults(Deadline deadline) {
    List<CopyFaults> all =
        visibility.awaitAdopted(shadow, deadline).values().stream()
            .map(TableStore.Progress::faults)
            .toList();
    return new CopyFaults(
        all.stream().flatMap(each -> each.losses().stream()).toList(),
        all.stream().flatMap(each -> each.collisions().stream()).toList());
  }

  /** Returns once all writes that are in the table's mutation topic now show in the shadow. */
  void catchUp(Deadline deadline) {
    visibility.awaitTable(table, deadline);
    awaitApplied(deadline);
  }

  /** Returns once all that the table has committed shows in the shadow and its indexes. */
  void awaitApplied(Deadline deadline) {
    visibility.awaitTable(shadow, deadline);
    visibility.awaitIndexes(shadow, deadline);
  }
}
