package dev.halite.topology.writes;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.catalog.CatalogLog;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a node can tell from its catalog about a table's switch to another layout. A table is sealed
 * only after every node has read that it is draining, and swapped only after every node has read
 * that it is sealed. A node that has not answered is no longer {@link CatalogLog#isCurrent} by
 * then.
 */
public record Seals(CatalogLog catalog) {
  /**
   * Whether each record that is in a table's mutation topic now will be applied before any seal.
   */
  boolean isOpen(Table table) {
    return catalog.isCurrent()
        && catalog
            .latest()
            .findTable(table.id())
            .filter(now -> !now.isRetired() && !now.isChanging(LayoutChange.Phase::isSwitching))
            .isPresent();
  }

  /** Returns a current catalog in which the table, or whichever has replaced it, is not sealed. */
  public Catalog awaitEnd(Table table, Deadline deadline) {
    Predicate<Catalog> isUnsealed =
        read -> read.findCurrent(table).filter(Table::isSealed).isEmpty();
    Catalog current = catalog.current();
    if (isUnsealed.test(current)) {
      return current;
    }
    try {
      catalog.await(isUnsealed, deadline);
    } catch (HaliteException late) {
      throw ErrorCode.UNAVAILABLE.error(
          "Table %s is switching to its new layout. Try again, or raise timeoutMs.", table.name());
    }
    return awaitEnd(table, deadline);
  }

  /** The table to which this one redirects its writes, if it has been retired by now. */
  public Optional<Table> successorOf(Table table, Deadline deadline) {
    Catalog now = awaitEnd(table, deadline);
    return now.findTable(table.id())
        .filter(Table::isRetired)
        .flatMap(retired -> now.findTable(requireNonNull(retired.change()).targetId()));
  }
}
