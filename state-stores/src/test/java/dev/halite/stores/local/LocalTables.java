package dev.halite.stores.local;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Binary;
import dev.halite.plan.backend.Definitions;
import dev.halite.plan.expressions.Expression;
import dev.halite.serdes.mappings.ExpressionCodec;
import dev.halite.stores.rocks.StoreResources;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The catalog and the tables that follow it. An index is filled before its change returns. */
final class LocalTables implements Definitions {
  private final Path folder;
  private final StoreResources resources;
  private final Clock clock;
  private final Map<Long, LocalTable> running = new HashMap<>();
  private Catalog catalog = Catalog.EMPTY;

  /** Whether a filled successor replaces its index at once. */
  boolean swapsSuccessors = true;

  LocalTables(Path folder, StoreResources resources, Clock clock) {
    this.folder = folder;
    this.resources = resources;
    this.clock = clock;
  }

  LocalTable of(Table table) {
    return running.get(table.id());
  }

  Collection<LocalTable> all() {
    return running.values();
  }

  @Override
  public Catalog current() {
    return catalog;
  }

  @Override
  public Catalog change(Function<Catalog, Optional<CatalogChange>> decision, Deadline deadline) {
    decision.apply(catalog).ifPresent(this::apply);
    Catalog changed = catalog;
    for (Table table : changed.tables()) {
      List<Index> built =
          table.indexes().stream()
              .map(
                  index ->
                      index.successor().isPresent() && swapsSuccessors
                          ? index.swapped()
                          : index.in(index.goal()))
              .toList();
      if (!built.equals(table.indexes())) {
        apply(new CatalogChange.PutTable(table.withIndexes(built)));
      }
    }
    return changed;
  }

  void apply(CatalogChange change) {
    catalog = catalog.apply(change, clock.millis());
    for (Table table : catalog.tables()) {
      running
          .computeIfAbsent(
              table.id(), id -> new LocalTable(table, folder, resources, clock, running::get))
          .adopt(table);
    }
    for (long id : List.copyOf(running.keySet())) {
      if (catalog.findTable(id).isEmpty()) {
        running.remove(id).allStores().forEach(LoggedStore::delete);
      }
    }
  }

  @Override
  public void awaitBuilt(Table table, Index index, Deadline deadline) {}

  @Override
  public double buildProgress(Table table, Index index, Deadline deadline) {
    return 1;
  }

  @Override
  public void awaitChanged(Table table, LayoutChange change, Deadline deadline) {
    new LocalLayoutChange(this, change).finish();
  }

  @Override
  public double changeProgress(Table table, Deadline deadline) {
    return 0;
  }

  @Override
  public Binary encode(Expression expression) {
    return ExpressionCodec.encode(expression);
  }

  @Override
  public int poolPartitions() {
    return 0;
  }

  @Override
  public int liveNodes() {
    return 1;
  }
}
