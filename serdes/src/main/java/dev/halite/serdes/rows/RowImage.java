package dev.halite.serdes.rows;

import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.Format;
import dev.halite.serdes.bytes.ValueCodec;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row, or some of its families, apart from any store: what a backup keeps of it.
 *
 * <pre>
 * image   version, 0 or else 1 and the row's tombstone, then families up to the end
 * tombstone  signed time through, signed time made, the deleted version's value
 * family  unsigned id, {@link EncodedCells} as bytes
 * </pre>
 *
 * <p>A row whose column 2 is TRUE at time 3 is {@code 01 00 00 05 0106020502}.
 *
 * @param families by id; the declared columns are family 0
 */
public record RowImage(
    Tombstone tombstone, @Nullable Object deletedVersion, Map<Integer, EncodedCells> families) {
  private static final Format FORMAT = new Format("image of a row", 1);

  public byte[] encode() {
    ByteWriter out = FORMAT.newWriter().writeByte(tombstone.exists() ? 1 : 0);
    if (tombstone.exists()) {
      out.writeSigned(tombstone.through()).writeSigned(tombstone.madeAt());
      ValueCodec.write(out, deletedVersion);
    }
    families.forEach(
        (id, cells) -> cells.writeTo(out.writeUnsigned(id).writeUnsigned(cells.size())));
    return out.toArray();
  }

  public static RowImage decode(byte[] bytes) {
    ByteReader in = FORMAT.open(bytes);
    boolean deleted = in.readByte() != 0;
    Tombstone tombstone =
        deleted ? new Tombstone(in.readSigned(), in.readSigned()) : Tombstone.NONE;
    Object deletedVersion = deleted ? ValueCodec.read(in) : null;
    Map<Integer, EncodedCells> families = new LinkedHashMap<>();
    while (in.remaining() > 0) {
      families.put(in.readCount(), new EncodedCells(in.readBytes(), 0));
    }
    return new RowImage(tombstone, deletedVersion, families);
  }
}
