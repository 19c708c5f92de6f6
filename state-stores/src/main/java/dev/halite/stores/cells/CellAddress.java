package dev.halite.stores.cells;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.columns.Field;
import dev.halite.config.values.Binary;
import dev.halite.serdes.bytes.ByteWriter;

/** Where a cell lives in its row. */
public record CellAddress(int family, Binary name) {
  /** The family of the declared columns. */
  public static final int DECLARED = 0;

  /** The cell stored by a write of only the key, so that the row exists. No query shows it. */
  public static final CellAddress PRESENCE = new CellAddress(DECLARED, new Binary(new byte[0]));

  /** The address of a column or a qualifier. */
  public static CellAddress of(Field field) {
    if (field instanceof Field.Qualified qualified) {
      return new CellAddress(
          qualified.familyId(), new Binary(qualified.qualifier().getBytes(UTF_8)));
    }
    int id = ((Field.Declared) field).columnId();
    return new CellAddress(DECLARED, new Binary(new ByteWriter().writeUnsigned(id).toArray()));
  }

  /** Decodes the name of a cell in a named family. */
  public static String qualifierOf(Binary name) {
    return new String(name.bytes(), UTF_8);
  }
}
