package dev.halite.query.mutations;

import dev.halite.config.columns.Field;
import dev.halite.config.values.Binary;
import dev.halite.query.expressions.Expression;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change to rows of one partition. Keys and values already have their columns' types. */
public sealed interface Mutation {
  /**
   * Writes cells of one row.
   *
   * @param cells never key columns; empty to write the key alone
   */
  record Put(List<Object> key, List<Cell> cells, Mode mode, Stamp stamp) implements Mutation {}

  /** Computes cells of each row that exists and meets the condition, from that row as it was. */
  record Update(
      List<List<Object>> keys, Expression condition, List<Assignment> assignments, Stamp stamp)
      implements Mutation {}

  /**
   * Deletes rows, or some of their cells.
   *
   * @param condition if set, only rows that exist and meet it are changed; otherwise the tombstone
   *     is left even where there is no row
   * @param targets columns, qualifiers or whole families; empty for the row
   * @param version the value of the table's VERSION_COLUMN for this delete, if it has one
   */
  record Delete(
      List<List<Object>> keys,
      @Nullable Expression condition,
      List<Field> targets,
      @Nullable Object version,
      Stamp stamp)
      implements Mutation {}

  /**
   * Puts back a row, or some of its families, as a backup found them.
   *
   * @param image the cell versions and tombstones, in their stored form
   */
  record Restore(List<Object> key, Binary image) implements Mutation {}

  /**
   * A value for a column or a qualifier. NULL clears it, and is the only value for a whole family.
   * Cells apply in order.
   */
  record Cell(Field field, @Nullable Object value) {}

  /** A cell to compute. The value is coerced to the field's type. */
  record Assignment(Field field, Expression value) {}

  /** How a put meets the row that is there. */
  enum Mode {
    /** Cells that it does not name are kept. */
    MERGE,
    /** Cells that it does not name are cleared. */
    REPLACE,
    /** Nothing happens if the row exists. */
    IF_ABSENT
  }

  /**
   * The time of a change, in epoch milliseconds.
   *
   * @param explicit whether the user chose it; if not, the change lands after whatever its cells
   *     already have
   */
  record Stamp(long millis, boolean explicit) {
    /** An explicit time further ahead of the clock is refused, as it would hide later writes. */
    public static final long MOST_MILLIS_AHEAD = Duration.ofHours(1).toMillis();
  }
}
