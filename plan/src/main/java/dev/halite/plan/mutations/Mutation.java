package dev.halite.plan.mutations;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.halite.config.columns.Field;
import dev.halite.config.values.Binary;
import dev.halite.plan.expressions.Expression;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change to rows of one partition. Keys and values already have their columns' types. */
public sealed interface Mutation
    permits Mutation.Write,
        Mutation.Update,
        Mutation.InsertOrUpdate,
        Mutation.Restore,
        SourceMutation,
        Transfer {
  /** A put or a delete. */
  sealed interface Write extends Mutation permits Put, Delete {
    /** The key of the first row that is written. */
    List<Object> key();

    Stamp stamp();

    Write stamped(Stamp other);
  }

  /**
   * Writes cells of one row.
   *
   * @param cells never key columns; empty to write the key alone
   */
  @JsonTypeName("Put")
  record Put(
      @JsonProperty("key") List<Object> key,
      @JsonProperty("cells") List<Cell> cells,
      @JsonProperty("mode") Mode mode,
      @JsonProperty("stamp") Stamp stamp)
      implements Write {
    @Override
    public Put stamped(Stamp other) {
      return new Put(key, cells, mode, other);
    }

    public Put withCells(List<Cell> others) {
      return new Put(key, others, mode, stamp);
    }
  }

  /** Computes cells of each row that exists and meets the condition, from the row's old values. */
  @JsonTypeName("Update")
  record Update(
      @JsonProperty("keys") List<List<Object>> keys,
      @JsonProperty("condition") Expression condition,
      @JsonProperty("assignments") List<Assignment> assignments,
      @JsonProperty("stamp") Stamp stamp)
      implements Mutation {}

  /** For each row in order: inserts it if it does not exist, and updates it otherwise. */
  @JsonTypeName("InsertOrUpdate")
  record InsertOrUpdate(
      @JsonProperty("rows") List<Put> rows, @JsonProperty("onConflict") OnConflict onConflict)
      implements Mutation {}

  /**
   * The update of a row that an insert finds. In its expressions a reference reads that row, and a
   * slot reads the proposed row. A slot of a whole family is only ever assigned to that family.
   *
   * @param proposed the field of each slot
   */
  record OnConflict(
      @JsonProperty("proposed") List<Field> proposed,
      @JsonProperty("condition") Expression condition,
      @JsonProperty("assignments") List<Assignment> assignments) {}

  /**
   * Deletes rows, or some of their cells.
   *
   * @param condition if set, only rows that exist and meet it are changed; otherwise the tombstone
   *     is left even where there is no row
   * @param targets columns, qualifiers or whole families; empty for the row
   * @param version the value of the table's VERSION_COLUMN for this delete, if it has one
   */
  @JsonTypeName("Delete")
  record Delete(
      @JsonProperty("keys") List<List<Object>> keys,
      @JsonProperty("condition") @Nullable Expression condition,
      @JsonProperty("targets") List<Field> targets,
      @JsonProperty("version") @Nullable Object version,
      @JsonProperty("stamp") Stamp stamp)
      implements Write {
    public static Delete ofRow(List<Object> key, @Nullable Object version, Stamp stamp) {
      return new Delete(List.of(key), null, List.of(), version, stamp);
    }

    @Override
    public List<Object> key() {
      return keys.get(0);
    }

    @Override
    public Delete stamped(Stamp other) {
      return new Delete(keys, condition, targets, version, other);
    }
  }

  /**
   * Restores a row, or some of its families, from a backup.
   *
   * @param image the cell versions and tombstones, in their stored form
   */
  @JsonTypeName("Restore")
  record Restore(@JsonProperty("key") List<Object> key, @JsonProperty("image") Binary image)
      implements Mutation {}

  /**
   * A value for a column or a qualifier. NULL clears it, and is the only value for a whole family.
   * Cells apply in order.
   */
  record Cell(@JsonProperty("field") Field field, @JsonProperty("value") @Nullable Object value) {
    /** Whether this cell's field is {@code other}, or a qualifier of that whole family. */
    public boolean isWithin(Field other) {
      return field.equals(other)
          || (other instanceof Field.WholeFamily whole
              && field instanceof Field.Qualified cell
              && cell.familyId() == whole.familyId());
    }
  }

  /** A cell to compute. The value is coerced to the field's type. */
  record Assignment(@JsonProperty("field") Field field, @JsonProperty("value") Expression value) {}

  /** How a put treats an existing row. */
  enum Mode {
    /** Cells that the put does not name are kept. */
    @JsonProperty("MERGE")
    MERGE,
    /** Cells that the put does not name are cleared. */
    @JsonProperty("REPLACE")
    REPLACE,
    /** Nothing happens if the row exists. */
    @JsonProperty("IF_ABSENT")
    IF_ABSENT,
    /** The put is refused with ALREADY_EXISTS if the row exists. */
    @JsonProperty("INSERT")
    INSERT;

    /** Whether the outcome depends on the stored row, so that a writer must wait for the table. */
    public boolean isConditional() {
      return this == IF_ABSENT || this == INSERT;
    }
  }

  /**
   * The time of a change, in epoch milliseconds.
   *
   * @param explicit whether the user chose the time; if not, the change is ordered after every
   *     stored version of its cells
   */
  record Stamp(@JsonProperty("millis") long millis, @JsonProperty("explicit") boolean explicit) {
    /** An explicit time further ahead of the clock is refused, as it would hide later writes. */
    public static final long MOST_MILLIS_AHEAD = Duration.ofHours(1).toMillis();
  }
}
