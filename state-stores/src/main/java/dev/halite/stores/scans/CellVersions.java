package dev.halite.stores.scans;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.values.ValueJson;
import dev.halite.config.values.Values;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.predicates.Condition;
import dev.halite.serdes.rows.Cell;
import dev.halite.serdes.rows.Version;
import dev.halite.stores.cells.CellAddress;
import dev.halite.stores.cells.CellLocator;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowView;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Moves over the visible versions in a row: by family name, by qualifier, and newest first. */
final class CellVersions {
  private final RowView view;
  private final List<Column> columns;
  private final List<Family> families;

  private String family = "";
  private String qualifier = "";
  private @Nullable CellLocator locator;
  private @Nullable Version version;

  /** Families that the filter rules out by name are not read. */
  CellVersions(RowView view, Condition filter) {
    Table table = view.schema().table();
    this.view = view;
    columns =
        table.columns().stream()
            .filter(column -> table.key().positionOf(column.field()) < 0 && allows(filter, ""))
            .sorted(Comparator.comparing(Column::name, Values::compare))
            .toList();
    families =
        table.families().stream()
            .filter(named -> allows(filter, named.name()))
            .sorted(Comparator.comparing(Family::name, Values::compare))
            .toList();
  }

  ValueReader readerOf(Field.CellPart part) {
    return switch (part) {
      case FAMILY -> () -> family;
      case QUALIFIER -> () -> qualifier;
      case TIMESTAMP -> () -> requireNonNull(version).timestamp();
      case VALUE ->
          () -> ValueJson.of(requireNonNull(locator).widen(requireNonNull(version).value()));
    };
  }

  /** Calls the visitor at each version, and returns false as soon as it does. */
  boolean visit(Row row, BooleanSupplier visitor) {
    family = "";
    for (Column column : columns) {
      qualifier = column.name();
      locator = view.schema().locate(column.field());
      if (!visit(view.visible(row, locator.address()), visitor)) {
        return false;
      }
    }
    for (Family named : families) {
      family = named.name();
      locator = view.schema().locate(new Field.Qualified(named.id(), ""));
      for (Cell cell : row.cells(named.id()).cells()) {
        qualifier = CellAddress.qualifierOf(cell.name());
        if (!visit(view.visible(row, named.id(), cell.versions()), visitor)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean visit(List<Version> versions, BooleanSupplier visitor) {
    for (Version next : versions) {
      version = next;
      if (!visitor.getAsBoolean()) {
        return false;
      }
    }
    return true;
  }

  private static boolean allows(Condition filter, String familyName) {
    if (filter instanceof Condition.AllOf all) {
      return all.parts().stream().allMatch(part -> allows(part, familyName));
    }
    return !(filter instanceof Condition.Within within
            && within.reference().field().equals(new Field.OfCell(Field.CellPart.FAMILY)))
        || within.domain().contains(familyName);
  }
}
