package dev.halite.serdes.events;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import dev.halite.config.keys.RowIds;
import dev.halite.config.values.Binary;
import dev.halite.plan.mutations.Mutation;
import dev.halite.serdes.events.RowMapper.Draft;
import java.time.Clock;
import java.util.function.Supplier;

/**
 * Turns JSON Lines into mutations. A line is an upsert or, with {@code "_delete": true}, a delete
 * of the row that its key fields name. As in UPSERT, an unknown name is an error. For one thread.
 */
public final class LineDecoder {
  private static final String DELETE = "_delete";

  private final Table table;
  private final Clock clock;
  private final RowMapper mapper;

  public LineDecoder(Table table, Clock clock) {
    this.table = table;
    this.clock = clock;
    this.mapper = new RowMapper(table, null);
  }

  /**
   * The mutation for one line of UTF-8. Throws a {@code HaliteException} for a bad line.
   *
   * @param newId gives the id of a row that names none, in a table without a primary key
   */
  public Mutation.Write decode(byte[] bytes, int offset, int length, Supplier<Binary> newId) {
    PayloadReader.requireSize(length);
    Object tree = TreeJson.parse(bytes, offset, length);
    if (!(tree instanceof ObjectFields row)) {
      throw ErrorCode.INVALID_VALUE.error(
          "The line is %s, but a row must be an object.", TreeValues.describe(tree));
    }
    Draft draft = mapper.map(row, RowMapper.Dialect.LINES);
    boolean deletes = false;
    for (int position : draft.unknown()) {
      deletes = isDelete(row.name(position), row, position);
    }
    if (draft.missingKeyColumn() >= 0 && table.isKeyless()) {
      if (deletes) {
        throw ErrorCode.INVALID_VALUE.error(
            "Table %s has no primary key, so a line that deletes needs the row's %s. Add it, or use"
                + " DELETE with a condition.",
            table.name(), RowIds.COLUMN);
      }
      draft.setKeyPart(0, newId.get());
    } else if (draft.missingKeyColumn() >= 0) {
      throw ErrorCode.INVALID_VALUE.error(
          "Key column %s is missing or null. Every line needs the whole key.",
          mapper.keyColumnName(draft.missingKeyColumn()));
    }
    Mutation.Stamp stamp = new Mutation.Stamp(clock.millis(), false);
    return deletes
        ? mapper.delete(draft, mapper.versionIn(row, RowMapper.Dialect.LINES), stamp)
        : mapper.put(draft, stamp);
  }

  private boolean isDelete(String name, ObjectFields row, int position) {
    if (!name.equals(DELETE)) {
      throw ErrorCode.INVALID_VALUE.error(
          "Table %s has no column %.200s.%s Leave the field out, or add the column.",
          table.name(),
          name,
          Suggestions.didYouMean(name, table.visibleColumns().stream().map(Column::name).toList()));
    } else if (row.value(position) instanceof Boolean deletes) {
      return deletes;
    }
    throw ErrorCode.INVALID_VALUE.error("The field %s must be true or false.", DELETE);
  }
}
