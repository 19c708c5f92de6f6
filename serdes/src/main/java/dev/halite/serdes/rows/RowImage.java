package dev.halite.serdes.rows;

import static java.util.Objects.requireNonNull;

import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.Format;
import dev.halite.serdes.bytes.ValueCodec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row, or some of its families, in the store-independent form that a backup holds.
 *
 * <pre>
 * image   version, 0 or else 1 and the row's tombstone, count and {@link Provenance}s,
 *         then families up to the end
 * tombstone  signed time through, signed time made, the deleted version's value
 * family  unsigned id, {@link EncodedCells} as bytes
 * </pre>
 *
 * <p>A row whose column 2 is TRUE at time 3 is {@code 02 00 00 00 05 0106020502}. Version 1 has no
 * provenances, and its rows are unmarked.
 *
 * @param families by id; the declared columns are family 0
 */
public record RowImage(
    Tombstone tombstone,
    @Nullable Object deletedVersion,
    List<Provenance> provenances,
    Map<Integer, EncodedCells> families) {
  private static final Format FORMAT = new Format("image of a row", 2);

  /**
   * Splits a row that may be larger than any one record. A part has one family, or else stays
   * within {@code mostBytes}. {@code lastFamily} comes last, since a TTL_COLUMN can expire the
   * whole row.
   */
  public List<RowImage> inParts(long mostBytes, int lastFamily) {
    if (families.size() <= 1) {
      return List.of(this);
    }
    List<Integer> ids = new ArrayList<>(families.keySet());
    ids.sort(Comparator.comparing(id -> id == lastFamily));
    List<RowImage> parts = new ArrayList<>();
    Map<Integer, EncodedCells> part = new LinkedHashMap<>();
    long bytes = 0;
    for (int id : ids) {
      EncodedCells cells = requireNonNull(families.get(id));
      if (!part.isEmpty() && bytes + cells.size() > mostBytes) {
        parts.add(new RowImage(tombstone, deletedVersion, provenances, part));
        part = new LinkedHashMap<>();
        bytes = 0;
      }
      part.put(id, cells);
      bytes += cells.size();
    }
    parts.add(new RowImage(tombstone, deletedVersion, provenances, part));
    return parts;
  }

  public byte[] encode() {
    ByteWriter out = FORMAT.newWriter().writeByte(tombstone.exists() ? 1 : 0);
    if (tombstone.exists()) {
      out.writeSigned(tombstone.through()).writeSigned(tombstone.madeAt());
      ValueCodec.write(out, deletedVersion);
    }
    Provenance.writeList(out, provenances, 0);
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
    List<Provenance> provenances =
        bytes[0] == 1 ? List.of(Provenance.UNMARKED) : Provenance.readList(in, 0);
    Map<Integer, EncodedCells> families = new LinkedHashMap<>();
    while (in.remaining() > 0) {
      families.put(in.readCount(), new EncodedCells(in.readBytes(), 0));
    }
    return new RowImage(tombstone, deletedVersion, provenances, families);
  }
}
