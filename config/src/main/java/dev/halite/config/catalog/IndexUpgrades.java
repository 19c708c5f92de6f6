package dev.halite.config.catalog;

import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides when an index of release 0.1 is replaced, and when the old copy of any replaced index
 * goes. Each step is a change of the catalog, so any node can take the next step after a crash.
 */
public final class IndexUpgrades {
  /** How long an old index stays, after the table's last change, for the requests that read it. */
  public static final Duration GRACE = Duration.ofMinutes(5);

  private IndexUpgrades() {}

  /**
   * Whether an index is built, but holds JSON or words as release 0.1 did, and so must be replaced.
   */
  public static boolean isOutdated(Table table, Index index) {
    return index.isFilled() && (!table.fieldsOutOfOrder(index).isEmpty() || hasOldWords(index));
  }

  /** Whether the index's successor is its upgrade, and not a definition that a statement gave. */
  public static boolean isUpgrading(Table table, Index index) {
    return isOutdated(table, index)
        && index.successor().filter(next -> next.layout().equals(index.layout())).isPresent();
  }

  /** Adds a successor to each outdated index, and drops replaced ones after {@link #GRACE}. */
  public static Table withDueTwins(Catalog catalog, Table table, long now) {
    boolean graceEnded = now - table.changedAt() >= GRACE.toMillis();
    List<Index> indexes = new ArrayList<>();
    for (Index index : (graceEnded ? table.withoutReplacedIndexes() : table).indexes()) {
      indexes.add(
          isOutdated(table, index) && index.successor().isEmpty()
              ? index.withSuccessor(unusedId(catalog, indexes))
              : index);
    }
    return table.withIndexes(List.copyOf(indexes));
  }

  private static boolean hasOldWords(Index index) {
    return index.hasFirstFormat()
        && index.code() == null
        && index.layout() instanceof IndexLayout.Search search
        && search.columns().stream().anyMatch(column -> column.analyzer() != null);
  }

  private static long unusedId(Catalog catalog, List<Index> taken) {
    long id = catalog.newId();
    return taken.stream().anyMatch(index -> index.latest().id() == id)
        ? unusedId(catalog, taken)
        : id;
  }
}
