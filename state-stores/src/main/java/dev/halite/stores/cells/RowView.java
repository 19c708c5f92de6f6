package dev.halite.stores.cells;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.ValueJson;
import dev.halite.plan.mutations.Mutation;
import dev.halite.serdes.rows.Cell;
import dev.halite.serdes.rows.FamilySummary;
import dev.halite.serdes.rows.Version;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads rows as they are at one moment, leaving out all that has expired by then. */
public final class RowView {
  private static final JsonFactory JSON = new JsonFactory();

  private final RowSchema schema;
  private final RetentionHistory history;
  private final long now;
  private final long asOf;

  /** Reads one field of any row that {@link #exists}. */
  @FunctionalInterface
  public interface FieldReader {
    @Nullable Object read(Row row);
  }

  /** With {@code asOf}, versions with a higher timestamp are left out too. */
  public RowView(RowSchema schema, RetentionHistory history, long now, @Nullable Long asOf) {
    this.schema = schema;
    this.history = history;
    this.now = now;
    this.asOf = Objects.requireNonNullElse(asOf, Long.MAX_VALUE);
  }

  public RowSchema schema() {
    return schema;
  }

  public boolean exists(Row row) {
    List<FamilySummary> families = row.head().families();
    for (int i = 0; i < families.size(); i++) {
      if (hasVisibleCell(row, families.get(i))) {
        return !history.hasExpiredByColumn(row, schema, now);
      }
    }
    return false;
  }

  private boolean hasVisibleCell(Row row, FamilySummary family) {
    if (family.newest() <= history.cutoff(row, family.id(), now)) {
      return false;
    }
    return family.newest() <= asOf
        || row.cells(family.id()).cells().stream()
            .anyMatch(cell -> current(row, family.id(), cell.versions()) != null);
  }

  public FieldReader readerOf(Field field) {
    if (field instanceof Field.WholeFamily whole) {
      CellLocator locator = schema.locate(new Field.Qualified(whole.familyId(), ""));
      return row -> familyAsJson(row, locator);
    } else if (field instanceof Field.DeletedVersion) {
      return row -> row.head().deletedVersion();
    } else if (field instanceof Field.WriteTime time) {
      CellAddress address = schema.locate(time.cell()).address();
      return row -> {
        Version version = current(row, address.family(), row.versions(address));
        return version == null ? null : version.timestamp();
      };
    }
    CellLocator locator = schema.locate(field);
    if (locator.isInKey()) {
      return row -> row.keyValues().get(locator.keyPosition());
    }
    return row -> {
      Version version = current(row, locator.address().family(), row.versions(locator.address()));
      return version == null ? null : locator.widen(version.value());
    };
  }

  /** The current value of each column that is not in the key, and then of each qualifier. */
  public List<Mutation.Cell> cellsOf(Row row) {
    List<Mutation.Cell> cells = new ArrayList<>();
    for (Column column : schema.table().columns()) {
      Object value =
          schema.locate(column.field()).isInKey() ? null : readerOf(column.field()).read(row);
      if (value != null) {
        cells.add(new Mutation.Cell(column.field(), value));
      }
    }
    for (Family family : schema.table().families()) {
      for (Cell cell : row.cells(family.id()).cells()) {
        Version version = current(row, family.id(), cell.versions());
        if (version != null) {
          cells.add(
              new Mutation.Cell(
                  new Field.Qualified(family.id(), CellAddress.qualifierOf(cell.name())),
                  version.value()));
        }
      }
    }
    return cells;
  }

  /** The visible versions of one of a row's cells, newest first. */
  public List<Version> visible(Row row, CellAddress address) {
    return visible(row, address.family(), row.versions(address));
  }

  /** Filters a cell's stored versions down to the visible ones. */
  public List<Version> visible(Row row, int family, List<Version> stored) {
    long cutoff = history.cutoff(row, family, now);
    return stored.stream()
        .limit(history.versions(row, family))
        .filter(version -> version.timestamp() > cutoff && version.timestamp() <= asOf)
        .toList();
  }

  private @Nullable Version current(Row row, int family, List<Version> stored) {
    if (stored.isEmpty()) {
      return null;
    }
    Version newest = stored.get(0);
    if (newest.timestamp() <= asOf) {
      return newest.timestamp() > history.cutoff(row, family, now) ? newest : null;
    }
    List<Version> visible = visible(row, family, stored);
    return visible.isEmpty() ? null : visible.get(0);
  }

  private @Nullable JsonText familyAsJson(Row row, CellLocator anyQualifier) {
    int family = anyQualifier.address().family();
    StringWriter text = new StringWriter();
    boolean found = false;
    try (JsonGenerator out = JSON.createGenerator(text)) {
      out.writeStartObject();
      for (Cell cell : row.cells(family).cells()) {
        Version version = current(row, family, cell.versions());
        if (version != null) {
          found = true;
          out.writeFieldName(CellAddress.qualifierOf(cell.name()));
          ValueJson.write(out, anyQualifier.widen(version.value()));
        }
      }
      out.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return found ? new JsonText(text.toString()) : null;
  }
}
