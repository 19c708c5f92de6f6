package dev.halite.serdes.changes;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.Format;
import dev.halite.serdes.bytes.ValueCodec;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A row after a change, on its way from the table's task to the publisher.
 *
 * <pre>
 * change = version, table version, 01 if the row exists else 00, (column or family id, value)...
 * </pre>
 *
 * <p>Under table version 3, a row with 7 in column 1 and NULL elsewhere is {@code 01 03 01 01
 * 030e}.
 *
 * @param values by column or family id, without NULLs; only the key columns if the row is gone
 */
public record ChangeRecord(long tableVersion, boolean exists, Map<Integer, Object> values) {
  private static final Format FORMAT = new Format("row change", 1);

  /** Encodes a row's current values or, if {@code row} is null, its deletion. */
  public static byte[] encode(
      Table table, List<Object> key, @Nullable Function<Field, @Nullable Object> row) {
    ByteWriter out =
        FORMAT.newWriter().writeUnsigned(table.version()).writeByte(row == null ? 0 : 1);
    for (Column column : table.columns()) {
      int position = table.key().positionOf(column.field());
      if (position >= 0) {
        write(out, column.id(), key.get(position));
      } else if (row != null) {
        write(out, column.id(), row.apply(column.field()));
      }
    }
    if (row != null) {
      for (Family family : table.families()) {
        write(out, family.id(), row.apply(new Field.WholeFamily(family.id())));
      }
    }
    return out.toArray();
  }

  /** The values of the row's primary key. */
  public List<Object> keyIn(Table table) {
    return table.columns().stream()
        .filter(column -> table.key().positionOf(column.field()) >= 0)
        .sorted(Comparator.comparingInt(column -> table.key().positionOf(column.field())))
        .map(column -> requireNonNull(values.get(column.id())))
        .toList();
  }

  private static void write(ByteWriter out, int id, @Nullable Object value) {
    if (value != null) {
      ValueCodec.write(out.writeUnsigned(id), value);
    }
  }

  public static ChangeRecord decode(byte[] bytes) {
    ByteReader in = FORMAT.open(bytes);
    long tableVersion = in.readUnsigned();
    boolean exists = in.readByte() == 1;
    Map<Integer, Object> values = new HashMap<>();
    while (in.remaining() > 0) {
      values.put(in.readCount(), requireNonNull(ValueCodec.read(in)));
    }
    return new ChangeRecord(tableVersion, exists, values);
  }
}
