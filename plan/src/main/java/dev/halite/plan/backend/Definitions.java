package dev.halite.plan.backend;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import java.util.Optional;
import java.util.function.Function;

/** Reads and changes the catalog. */
public interface Definitions {
  /** A catalog that holds every change which has been acknowledged, on any node. */
  Catalog current();

  /** The newest catalog at hand, which may lack changes while Kafka is out of reach. */
  default Catalog lastKnown() {
    return current();
  }

  /**
   * Makes a change, and returns once every node sees it and the table that it touches works by it.
   * An index that it adds as BUILDING then fills, and takes its goal state, by itself.
   *
   * @param decision checks the statement against a catalog, and gives the change or nothing. It
   *     runs again if another change wins the race.
   * @return the catalog just after the change
   */
  Catalog change(Function<Catalog, Optional<CatalogChange>> decision, Deadline deadline);

  /**
   * Has a halted table go on from what Kafka holds, and returns once it answers again. It does
   * nothing to a table that runs, which is all that there is without Kafka.
   */
  default void resume(Table table, Deadline deadline) {}

  /** Returns once the index is no longer BUILDING, for every node. */
  void awaitBuilt(Table table, Index index, Deadline deadline);

  /** How much of a BUILDING index is filled, from 0 to 1. */
  double buildProgress(Table table, Index index, Deadline deadline);

  int liveNodes();
}
