package dev.halite.sql.definitions;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.LayoutChange.Phase;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Definitions;
import dev.halite.sql.tree.Alteration;
import dev.halite.sql.tree.DefinitionStatement.AlterTable;
import dev.halite.sql.tree.DefinitionStatement.CancelAlteration;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/** Runs ALTER TABLE: in place where that is possible, and otherwise as a change of layout. */
record TableStatements(
    CatalogEditor editor,
    SourceStatements sources,
    Definitions definitions,
    Clock clock,
    Deadline deadline) {
  void alter(AlterTable alter) {
    Alteration alteration = alter.alteration();
    AtomicReference<Optional<Table>> started = new AtomicReference<>(Optional.empty());
    editor.change(
        catalog -> {
          Table table = editor.nameOf(alter.table()).in(catalog);
          Optional<Table> shadow =
              alteration.within(
                  () ->
                      new LayoutPlanner(definitions, catalog, table, clock, deadline)
                          .shadowFor(alteration));
          started.set(shadow);
          return shadow.isPresent()
              ? editor.put(table.options(), shadow.get())
              : editor.replace(
                  table, new TableAlteration(sources, catalog, table).apply(alteration));
        });
    if (!alter.async()) {
      requireNonNull(started.get()).ifPresent(this::awaitSwapped);
    }
  }

  void cancel(CancelAlteration cancel) {
    editor.change(
        catalog -> {
          Table table = editor.nameOf(cancel.table()).in(catalog);
          if (!table.isChanging(Phase::isCopying)) {
            throw DefinitionChecks.at(
                cancel,
                "Table %s is not being copied to a new layout, so there is nothing to cancel. SHOW"
                    + " ALTERATIONS gives the state of its last change.",
                table.name());
          }
          return Optional.of(
              new CatalogChange.PutTable(
                  table.withChange(requireNonNull(table.change()).in(Phase.CANCELLED, null))));
        });
  }

  private void awaitSwapped(Table shadow) {
    LayoutChange change = requireNonNull(shadow.change());
    definitions.awaitChanged(shadow, change, deadline);
    Catalog catalog = definitions.current();
    if (catalog.findTable(shadow.id()).filter(table -> !table.isShadow()).isPresent()) {
      return;
    }
    LayoutChange ended =
        catalog
            .findCurrent(shadow)
            .orElseThrow(
                () ->
                    ErrorCode.NOT_FOUND.error(
                        "Table %s was dropped while it was being changed.", shadow.name()))
            .change();
    if (ended != null && ended.targetId() == shadow.id() && ended.phase() == Phase.FAILED) {
      throw ErrorCode.INVALID_VALUE.error(
          "Table %s was not changed. %s", shadow.name(), ended.message());
    }
    throw ErrorCode.INVALID_DEFINITION.error(
        "The change of table %s was cancelled, and the table is as it was.", shadow.name());
  }
}
