package dev.halite.stores.local;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.LayoutChange.Phase;
import dev.halite.config.catalog.Table;
import dev.halite.plan.mutations.Transfer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Drives a change of layout through its phases, as a node would, a step at a time. */
record LocalLayoutChange(LocalTables tables, LayoutChange change) {
  static LocalLayoutChange of(LocalNode node, String name) {
    LocalTables tables = (LocalTables) node.backend().definitions();
    return new LocalLayoutChange(
        tables, tables.current().table(Catalog.DEFAULT_DATABASE, name).change());
  }

  Table origin() {
    return tables.current().findTable(change.originId()).orElseThrow();
  }

  Table target() {
    return tables.current().findTable(change.targetId()).orElseThrow();
  }

  /** Has each partition scan so many bytes, and says whether one has more. */
  boolean step(Table table, int bytes) {
    tables.of(table).send(new Transfer.Step(change.targetId(), bytes));
    tables.of(table).settle();
    return tables.of(table).rowStores().stream()
        .anyMatch(store -> store.progress().backfills().containsKey(change.targetId()));
  }

  /** Delivers what the original has sent, the last partition's first. */
  void catchUp() {
    tables.of(origin()).settle();
    for (int partition = origin().partitions() - 1; partition >= 0; partition--) {
      tables.of(origin()).deliver(partition);
    }
    tables.of(target()).settle();
  }

  void seal() {
    scan(origin());
    enter(origin(), Phase.DRAINING, null);
    step(origin(), 0);
    enter(origin(), Phase.SEALED, null);
    catchUp();
  }

  void finish() {
    if (!origin().isSealed()) {
      seal();
    }
    String faults =
        tables.of(target()).rowStores().stream()
            .map(store -> store.progress().faults())
            .flatMap(each -> Stream.concat(each.losses().stream(), each.collisions().stream()))
            .collect(Collectors.joining(" "));
    if (!faults.isEmpty()) {
      enter(origin(), Phase.FAILED, faults);
      tables.apply(new CatalogChange.DropTable(change.targetId()));
      return;
    }
    tables.apply(new CatalogChange.SwapTables(change.originId()));
    catchUp();
    scan(origin());
    scan(target());
    enter(target(), Phase.DONE, null);
  }

  void enter(Table table, Phase phase, String message) {
    tables.apply(new CatalogChange.PutTable(table.withChange(table.change().in(phase, message))));
  }

  private void scan(Table table) {
    boolean more;
    do {
      more = step(table, 1 << 20);
    } while (more);
  }
}
