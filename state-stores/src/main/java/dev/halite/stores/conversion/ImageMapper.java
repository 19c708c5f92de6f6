package dev.halite.stores.conversion;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.sources.Source;
import dev.halite.config.values.Binary;
import dev.halite.serdes.rows.Cell;
import dev.halite.serdes.rows.Cells;
import dev.halite.serdes.rows.EncodedCells;
import dev.halite.serdes.rows.Provenance;
import dev.halite.serdes.rows.RowImage;
import dev.halite.serdes.rows.Tombstone;
import dev.halite.serdes.rows.Version;
import dev.halite.stores.cells.CellAddress;
import dev.halite.stores.cells.CellLocator;
import dev.halite.stores.cells.RetentionHistory;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowSchema;
import dev.halite.stores.cells.RowView;
import dev.halite.stores.conversion.LayoutMapping.RowValues;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns a stored row into its image in the next layout, with its versions and tombstones. */
public final class ImageMapper {
  private final LayoutMapping mapping;
  private final Table from;
  private final boolean keepsKeyColumns;
  private final List<Field> formerKey;
  private final List<Binary> newKeyCells;
  private final RowView stored;
  private final Map<Field, RowView.FieldReader> readers = new HashMap<>();

  public ImageMapper(LayoutMapping mapping, RowSchema schema, RetentionHistory history) {
    this.mapping = mapping;
    from = mapping.from();
    keepsKeyColumns = mapping.change().keepsKeyColumnsOf(from);
    formerKey = mapping.formerKeyColumns();
    newKeyCells =
        mapping.to().key().fields().stream().map(field -> CellAddress.of(field).name()).toList();
    // At time 0 nothing has expired, so a stored row gives the same key whenever it is asked.
    stored = new RowView(schema, history, 0, null);
  }

  /** The newest stored values of a row, expired or not. */
  public RowValues valuesOf(Row row) {
    return field -> readers.computeIfAbsent(field, stored::readerOf).read(row);
  }

  /** The row's new key; null if the row is absent, or is a tombstone that cannot be placed. */
  public @Nullable List<Object> keyOf(Row row) {
    if (row.hasValues()) {
      return mapping.keyOf(row.keyValues(), valuesOf(row));
    }
    try {
      return row.head().isEmpty() || !mapping.derivesKey()
          ? null
          : mapping.keyOf(row.keyValues(), valuesOf(row));
    } catch (HaliteException noRowCanHaveIt) {
      return null;
    }
  }

  /** Throws INVALID_VALUE if a version of a cell does not convert. */
  public RowImage imageOf(Row row) {
    RowImage image = row.image();
    if (keepsKeyColumns && mapping.change().retyping() == null) {
      return image;
    }
    Map<Integer, EncodedCells> families = new LinkedHashMap<>(image.families());
    if (row.hasValues()) {
      families.put(CellAddress.DECLARED, EncodedCells.of(columnsOf(row)));
    }
    return new RowImage(
        row.head().tombstone(),
        mapping.versionOf(row.head().deletedVersion(), valuesOf(row)),
        keepsKeyColumns
            ? row.head().provenances()
            : row.head().provenances().stream().map(this::unlinked).toList(),
        families);
  }

  /** Under another key, a mirror links its rows to their records again before its next event. */
  private Provenance unlinked(Provenance provenance) {
    if (provenance.owner() == null) {
      return provenance;
    }
    Source source = from.findSourceByLineage(provenance.source()).orElse(null);
    if (source != null && !source.traits().linked()) {
      throw ErrorCode.INVALID_VALUE.error(
          "Source %s could not find this row under another key, since the database's key is not"
              + " made of integer or VARCHAR columns of the table.",
          source.name());
    }
    return source == null
        ? provenance
        : new Provenance(provenance.origin(), provenance.written(), provenance.afterDelete(), null);
  }

  private Cells columnsOf(Row row) {
    Cells old = row.cells(CellAddress.DECLARED);
    RowValues values = valuesOf(row);
    NavigableMap<Binary, Cell> cells = new TreeMap<>();
    old.cells().forEach(cell -> cells.put(cell.name(), cell));
    for (Field field : formerKey) {
      Binary name = CellAddress.of(field).name();
      cells.put(
          name,
          new Cell(
              name,
              Tombstone.NONE,
              List.of(new Version(row.newest(), requireNonNull(values.of(field))))));
    }
    newKeyCells.forEach(cells::remove);
    LayoutChange.Retyping retyping = mapping.change().retyping();
    if (retyping != null && mapping.to().key().positionOf(retyping.column()) < 0) {
      cells.compute(
          CellAddress.of(retyping.column()).name(),
          (name, cell) ->
              retyped(
                  cell == null ? new Cell(name, Tombstone.NONE, List.of()) : cell,
                  retyping.column(),
                  row));
    }
    // A row lives as long as its newest cell, so the time of one that has gone must stay.
    long newest = newestOf(old.cells());
    if (newestOf(cells.values()) < newest) {
      Binary name = CellAddress.PRESENCE.name();
      cells.put(name, new Cell(name, Tombstone.NONE, List.of(new Version(newest, true))));
    }
    return new Cells(old.tombstone(), List.copyOf(cells.values()));
  }

  /** Converts each version. One that becomes NULL clears the older ones, as writing NULL would. */
  private @Nullable Cell retyped(Cell cell, Field column, Row row) {
    RowValues values = valuesOf(row);
    CellLocator locator = stored.schema().locate(column);
    List<Version> versions = new ArrayList<>();
    for (Version version : cell.versions()) {
      Object value;
      try {
        value = mapping.valueOf(column, values.with(column, locator.widen(version.value())));
      } catch (HaliteException misfit) {
        throw versions.isEmpty() ? misfit : misfit.about("In an earlier version");
      }
      if (value == null) {
        break;
      }
      versions.add(new Version(version.timestamp(), value));
    }
    Object filled = cell.versions().isEmpty() ? mapping.valueOf(column, values) : null;
    if (filled != null) {
      versions.add(new Version(Math.max(row.newest(), cell.tombstone().through() + 1), filled));
    }
    Cell converted = new Cell(cell.name(), cell.tombstone(), versions);
    return converted.isEmpty() ? null : converted;
  }

  private static long newestOf(Collection<Cell> cells) {
    long newest = Long.MIN_VALUE;
    for (Cell cell : cells) {
      newest = Math.max(newest, cell.newest());
    }
    return newest;
  }
}
