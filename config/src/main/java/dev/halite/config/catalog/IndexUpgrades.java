package dev.halite.config.catalog;

import dev.halite.config.indexes.Index;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides when an index gets and loses its {@linkplain Index#twin twin}. Each step is a change of
 * the catalog, so any node can take the next step after a crash.
 */
public final class IndexUpgrades {
  /** How long an old index stays, after the table's last change, for the requests that read it. */
  public static final Duration GRACE = Duration.ofMinutes(5);

  private IndexUpgrades() {}

  /** Whether an index is built but sorts JSON by its text, and so must be replaced. */
  public static boolean isOutdated(Table table, Index index) {
    return (index.state() == Index.State.ACTIVE || index.state() == Index.State.INACTIVE)
        && !table.fieldsOutOfOrder(index).isEmpty();
  }

  /** Adds a twin to each outdated index, and drops replaced ones after {@link #GRACE}. */
  public static Table withDueTwins(Catalog catalog, Table table, long now) {
    boolean graceEnded = now - table.changedAt() >= GRACE.toMillis();
    List<Index> indexes = new ArrayList<>();
    for (Index index : table.indexes()) {
      if (isOutdated(table, index) && index.twinId() == 0) {
        indexes.add(index.withTwin(unusedId(catalog, indexes)));
      } else {
        indexes.add(index.jsonByValue() && graceEnded ? index.withTwin(0) : index);
      }
    }
    return table.withIndexes(List.copyOf(indexes));
  }

  private static long unusedId(Catalog catalog, List<Index> taken) {
    long id = catalog.newId();
    return taken.stream().anyMatch(index -> index.twinId() == id) ? unusedId(catalog, taken) : id;
  }
}
