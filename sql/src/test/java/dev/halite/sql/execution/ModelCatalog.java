package dev.halite.sql.execution;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Definitions;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A catalog in memory, whose indexes are built at once and whose tables have no sources. */
final class ModelCatalog implements Definitions {
  private Catalog catalog = Catalog.EMPTY;

  @Override
  public Catalog current() {
    return catalog;
  }

  @Override
  public Catalog change(Function<Catalog, Optional<CatalogChange>> decision, Deadline deadline) {
    decision.apply(catalog).ifPresent(change -> catalog = catalog.apply(change, 0));
    return catalog;
  }

  @Override
  public void awaitBuilt(Table table, Index index, Deadline deadline) {
    List<Index> built = table.indexes().stream().map(each -> each.in(each.goal())).toList();
    catalog = catalog.apply(new CatalogChange.PutTable(table.withIndexes(built)), 0);
  }

  @Override
  public double buildProgress(Table table, Index index, Deadline deadline) {
    return 0;
  }

  @Override
  public int liveNodes() {
    return 1;
  }
}
