package dev.halite.stores.sources;

import dev.halite.config.columns.Field;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Origin;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.ValueCodec;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.serdes.rows.OriginCodec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row of a mirrored database, kept under its record's key because the table has a different key.
 * It locates the table's row for a delete, and supplies the values that an event omits if the row
 * moves.
 *
 * <pre>
 * note  origin, 1 after a delete or else 0, signed deletedAt, signed keyedAt, version, key, cells,
 *       then the time of each cell, signed, less the origin's
 * </pre>
 *
 * @param origin the newest record that has reached the row
 * @param afterDelete whether its last record was a delete, even one that changed nothing
 * @param deletedAt the time of its latest delete, or the lowest long
 * @param keyedAt the time of the record that gave it its key; no cell under that key is older
 * @param version the highest value of VERSION_COLUMN so far
 * @param key the row's key in the table; empty if the row is deleted
 */
record SourceRow(
    Origin origin,
    boolean afterDelete,
    long deletedAt,
    long keyedAt,
    @Nullable Object version,
    List<Object> key,
    Map<Field, TimedValue> values) {
  static final int NOTE_KIND = 0;

  /** A cell's value, and the time of the record that wrote it. */
  record TimedValue(@Nullable Object value, long time) {}

  static SourceRow deleted(
      Origin origin, boolean afterDelete, long time, @Nullable Object version) {
    return new SourceRow(origin, afterDelete, time, time, version, List.of(), Map.of());
  }

  boolean exists() {
    return !key.isEmpty();
  }

  List<Mutation.Cell> cells() {
    List<Mutation.Cell> cells = new ArrayList<>(values.size());
    values.forEach((field, timed) -> cells.add(new Mutation.Cell(field, timed.value())));
    return cells;
  }

  void writeTo(ByteWriter out) {
    OriginCodec.write(out, origin, 0);
    ValueCodec.write(
        out.writeByte(afterDelete ? 1 : 0).writeSigned(deletedAt).writeSigned(keyedAt), version);
    ValueCodec.writeList(out, key);
    MutationCodec.writeCells(out, cells());
    values.values().forEach(timed -> out.writeSigned(timed.time() - origin.time()));
  }

  static SourceRow read(ByteReader in) {
    Origin origin = OriginCodec.read(in, 0);
    boolean afterDelete = in.readByte() == 1;
    long deletedAt = in.readSigned();
    long keyedAt = in.readSigned();
    Object version = ValueCodec.read(in);
    List<Object> key = List.copyOf(ValueCodec.readList(in));
    Map<Field, TimedValue> values = new LinkedHashMap<>();
    for (Mutation.Cell cell : MutationCodec.readCells(in)) {
      values.put(cell.field(), new TimedValue(cell.value(), origin.time() + in.readSigned()));
    }
    return new SourceRow(origin, afterDelete, deletedAt, keyedAt, version, key, values);
  }
}
