package dev.halite.serdes.rows;

import static java.util.Objects.requireNonNull;

import dev.halite.config.values.Binary;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.Format;
import dev.halite.serdes.bytes.ValueCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One family of one row as bytes, from which single cells can be read without decoding the rest.
 * One thread uses it.
 *
 * <pre>
 * family     version, signed base time, heading, cells
 * cell       unsigned (the name's one byte * 2 + 1), value: its only version, at the base time; or
 *            unsigned (the name's length * 2), name, heading, versions
 * heading    unsigned (count * 2, + 1 if a tombstone follows)
 * tombstone  time through, time made
 * version    time, value
 * time       signed difference from the base time
 * </pre>
 *
 * <p>The qualifier {@code a}, with 7 at time 3 and 5 at time 2, is {@code 01 06 02 0261 04 00030e
 * 01030a}.
 */
public final class EncodedCells {
  private static final Format FORMAT = new Format("family of a row", 1);

  /** Each search scans the earlier cells, so after this many the whole family is decoded. */
  private static final int MOST_SEARCHES = 16;

  private final byte[] bytes;
  private final int start;
  private @Nullable Cells decoded;
  private int searches;

  /** The family that fills an array from a position to its end. */
  public EncodedCells(byte[] bytes, int start) {
    this.bytes = bytes;
    this.start = start;
  }

  public static EncodedCells of(Cells family) {
    long base = baseTimeOf(family);
    ByteWriter out = new ByteWriter(32 + 16 * family.cells().size());
    out.writeByte(FORMAT.version()).writeSigned(base);
    writeHeading(out, family.cells().size(), family.tombstone(), base);
    for (Cell cell : family.cells()) {
      writeCell(out, cell, base);
    }
    EncodedCells encoded = new EncodedCells(out.toArray(), 0);
    encoded.decoded = family;
    return encoded;
  }

  public int size() {
    return bytes.length - start;
  }

  /** The bytes, which the caller must not change. */
  public byte[] toArray() {
    return start == 0 ? bytes : Arrays.copyOfRange(bytes, start, bytes.length);
  }

  void writeTo(ByteWriter out) {
    out.writeRaw(bytes, start, size());
  }

  public Cells decode() {
    if (decoded == null) {
      ByteReader in = open();
      long base = in.readSigned();
      int heading = in.readCount();
      Tombstone tombstone = readTombstone(in, heading, base);
      List<Cell> cells = new ArrayList<>(heading / 2);
      for (int left = heading / 2; left > 0; left--) {
        cells.add(readCell(in, base));
      }
      decoded = new Cells(tombstone, cells);
    }
    return decoded;
  }

  /** The versions of one cell, newest first. */
  public List<Version> versionsOf(Binary name) {
    if (decoded != null || ++searches > MOST_SEARCHES) {
      Cells cells = decode();
      int position = cells.positionOf(name);
      return position < 0 ? List.of() : cells.cells().get(position).versions();
    }
    ByteReader in = open();
    long base = in.readSigned();
    for (int left = skipHeading(in); left > 0; left--) {
      int cellStart = in.position();
      int lead = in.readCount();
      if (matchesName(in, lead, name.bytes())) {
        in.seek(cellStart);
        return readCell(in, base).versions();
      }
      skipVersions(in, lead);
    }
    return List.of();
  }

  private ByteReader open() {
    if (bytes[start] != FORMAT.version()) {
      return FORMAT.open(toArray());
    }
    return new ByteReader(bytes, start + 1);
  }

  /** Moves past a cell's name, and returns whether it equals {@code name}. */
  private boolean matchesName(ByteReader in, int lead, byte[] name) {
    if (isPlain(lead)) {
      return name.length == 1 && name[0] == (byte) (lead / 2);
    }
    int from = in.position();
    in.skip(lead / 2);
    return lead / 2 == name.length
        && Arrays.equals(bytes, from, in.position(), name, 0, name.length);
  }

  private static boolean isPlain(int lead) {
    return (lead & 1) != 0;
  }

  private static void writeCell(ByteWriter out, Cell cell, long base) {
    byte[] name = cell.name().bytes();
    List<Version> versions = cell.versions();
    if (name.length == 1
        && versions.size() == 1
        && cell.newest() == base
        && !cell.tombstone().exists()) {
      ValueCodec.write(
          out.writeUnsigned(Byte.toUnsignedLong(name[0]) * 2 + 1), versions.get(0).value());
      return;
    }
    out.writeUnsigned(name.length * 2L).writeRaw(name);
    writeHeading(out, versions.size(), cell.tombstone(), base);
    for (Version version : versions) {
      ValueCodec.write(out.writeSigned(version.timestamp() - base), version.value());
    }
  }

  private static Cell readCell(ByteReader in, long base) {
    int lead = in.readCount();
    if (isPlain(lead)) {
      return new Cell(
          new Binary(new byte[] {(byte) (lead / 2)}),
          Tombstone.NONE,
          List.of(readVersion(in, base)));
    }
    Binary name = new Binary(in.readRaw(lead / 2));
    int heading = in.readCount();
    Tombstone tombstone = readTombstone(in, heading, base);
    List<Version> versions = new ArrayList<>(heading / 2);
    for (int left = heading / 2; left > 0; left--) {
      versions.add(readVersion(in, base + in.readSigned()));
    }
    return new Cell(name, tombstone, versions);
  }

  private static void skipVersions(ByteReader in, int lead) {
    if (isPlain(lead)) {
      ValueCodec.skip(in);
      return;
    }
    for (int left = skipHeading(in); left > 0; left--) {
      in.readSigned();
      ValueCodec.skip(in);
    }
  }

  private static long baseTimeOf(Cells family) {
    for (Cell cell : family.cells()) {
      if (!cell.versions().isEmpty()) {
        return cell.newest();
      }
    }
    return 0;
  }

  private static void writeHeading(ByteWriter out, int count, Tombstone tombstone, long base) {
    out.writeUnsigned(count * 2L + (tombstone.exists() ? 1 : 0));
    if (tombstone.exists()) {
      out.writeSigned(tombstone.through() - base).writeSigned(tombstone.madeAt() - base);
    }
  }

  private static int skipHeading(ByteReader in) {
    int heading = in.readCount();
    readTombstone(in, heading, 0);
    return heading / 2;
  }

  private static Tombstone readTombstone(ByteReader in, int heading, long base) {
    return (heading & 1) == 0
        ? Tombstone.NONE
        : new Tombstone(base + in.readSigned(), base + in.readSigned());
  }

  private static Version readVersion(ByteReader in, long timestamp) {
    return new Version(timestamp, requireNonNull(ValueCodec.read(in)));
  }
}
