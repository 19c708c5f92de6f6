package dev.halite.config.catalog;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.LayoutChange.Phase;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.sources.Source;
import java.util.List;
import java.util.Optional;

/** Keeps the two tables of a {@link LayoutChange} in step within one change of the catalog. */
final class LayoutTransitions {
  private LayoutTransitions() {}

  /**
   * Returns the other tables that change with {@code table}. A new shadow starts its original's
   * change, and a shadow gets the columns that its original gains.
   */
  static List<Table> following(Table table, Catalog before) {
    LayoutChange change = table.change();
    if (change == null || !change.phase().isCopying()) {
      return List.of();
    }
    Table previous = before.findTable(table.id()).orElse(null);
    if (previous == null) {
      return List.of(before.findTable(change.originId()).orElseThrow().withChange(change));
    } else if (table.isShadow() || table.columns().equals(previous.columns())) {
      return List.of();
    }
    Table shadow = before.findTable(change.targetId()).orElseThrow();
    for (Column old : previous.columns()) {
      if (!table.typeOf(old.field()).equals(old.type())
          && dependsOnType(shadow, change, old.field())) {
        String reason =
            "Column %s was widened while the rows were copied. Run the statement again."
                .formatted(old.name());
        return List.of(table.withChange(change.in(Phase.FAILED, reason)));
      }
    }
    return List.of(shadow.withFields(change.appliedTo(table).columns(), table.families()));
  }

  /** Returns the original as a retired table, and its shadow as the table that users see. */
  static List<Table> swapped(Table original, Catalog before) {
    LayoutChange change = requireNonNull(original.change());
    LayoutChange swapped = change.in(Phase.FINISHING, null);
    List<Source> sources =
        original.sources().stream()
            .map(
                source ->
                    change.keepsKeyColumnsOf(original)
                        ? source
                        : source.with(source.traits().forAnotherKey()))
            .toList();
    return List.of(
        original.withSources(List.of()).withChange(swapped),
        before.findTable(change.targetId()).orElseThrow().withSources(sources).withChange(swapped));
  }

  /** Fails the copy that a table takes part in, since Kafka may have lost some of its records. */
  static Optional<Table> afterLoss(Table table, Catalog before) {
    return before
        .findCurrent(table)
        .filter(current -> !table.isRetired() && current.isChanging(Phase::isCopying))
        .map(
            current ->
                current.withChange(
                    requireNonNull(current.change())
                        .in(
                            Phase.FAILED,
                            "Kafka lost records while the rows were copied. Run the statement"
                                + " again.")));
  }

  private static boolean dependsOnType(Table shadow, LayoutChange change, Field column) {
    return change.retypes(column)
        || (change.retyping() != null && change.retyping().using() != null)
        || shadow.key().positionOf(column) >= 0
        || shadow.storedIndexes().stream()
            .anyMatch(index -> index.layout().fields().contains(column));
  }
}
