package dev.halite.plan.backend;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Binary;
import dev.halite.plan.expressions.Expression;
import java.util.Optional;
import java.util.function.Function;

/** Reads and changes the catalog. */
public interface Definitions {
  /** A catalog that holds every change which has been acknowledged, on any node. */
  Catalog current();

  /**
   * The newest catalog that this node has read, which may lack changes while Kafka is out of reach.
   */
  default Catalog lastKnown() {
    return current();
  }

  /**
   * Makes a change, and returns once every node has read it and the table's tasks have adopted it.
   * An index that is added as BUILDING is then backfilled, and takes its goal state, in the
   * background.
   *
   * @param decision checks the statement against a catalog, and gives the change or nothing. It
   *     runs again if another change wins the race.
   * @return the catalog just after the change
   */
  Catalog change(Function<Catalog, Optional<CatalogChange>> decision, Deadline deadline);

  /**
   * Restarts a halted table from the data that Kafka holds, and returns once the table answers
   * again. Does nothing to a running table. A backend without Kafka has no halted tables.
   */
  default void resume(Table table, Deadline deadline) {}

  /** Returns once the index is no longer BUILDING, for every node. */
  void awaitBuilt(Table table, Index index, Deadline deadline);

  /** How much of a BUILDING index is filled, from 0 to 1. */
  double buildProgress(Table table, Index index, Deadline deadline);

  /**
   * The table of that name in the {@link #current} catalog. While the table is sealed this waits,
   * since another node may be writing to its successor already.
   */
  default Table open(String database, String name, Deadline deadline) {
    return current().table(database, name);
  }

  /** Returns once a table's change of layout is no longer running, for every node. */
  void awaitChanged(Table table, LayoutChange change, Deadline deadline);

  /** How much of the scan that a table's change of layout is at is done, from 0 to 1. */
  double changeProgress(Table table, Deadline deadline);

  /** The stored form of a USING expression. Throws LIMIT_EXCEEDED. */
  Binary encode(Expression expression);

  /** The most partitions that a table in a shared pool can have. */
  int poolPartitions();

  int liveNodes();
}
