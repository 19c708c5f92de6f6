package dev.halite.stores.search.pages;

import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.stores.search.sets.EntrySet;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A set of entries within a page.
 *
 * <pre>
 * count, then either 0xFF, a count of words and the words (8 bytes each),
 * or a width and the gaps before the entries (packed); the first gap is the first entry
 * </pre>
 *
 * <p>The entries 1 and 4 are {@code 02 02 0d}.
 *
 * @param offset where the words or gaps start
 * @param end where they end
 */
public record StoredSet(byte[] page, int count, int width, int offset, int end) {
  private static final int BITMAP = 0xFF;

  /**
   * From one entry in this many, a set is a bitmap: it needs no decoding, and compresses as well.
   */
  private static final int DENSE = 32;

  /** Reads the set at a reader's position, and moves the reader past it. */
  public static StoredSet read(byte[] page, ByteReader in) {
    int count = in.readCount();
    int width = in.readByte();
    int bytes = width == BITMAP ? in.readCount() * Long.BYTES : Packed.bytesFor(count, width);
    in.skip(bytes);
    return new StoredSet(page, count, width, in.position() - bytes, in.position());
  }

  /** Writes a slice of ascending entries. */
  public static void write(ByteWriter out, char[] entries, int from, int to) {
    int count = to - from;
    out.writeUnsigned(count);
    if (count >= Long.SIZE && count * DENSE > entries[to - 1]) {
      long[] words = new long[EntrySet.wordsFor(entries[to - 1] + 1)];
      for (int at = from; at < to; at++) {
        words[entries[at] >>> 6] |= 1L << entries[at];
      }
      Packed.write(out.writeByte(BITMAP).writeUnsigned(words.length), words, Long.SIZE);
      return;
    }
    char[] gaps = new char[count];
    int all = 0;
    for (int at = 0, last = 0; at < count; at++) {
      gaps[at] = (char) (entries[from + at] - last);
      last = entries[from + at];
      all |= gaps[at];
    }
    int width = Packed.widthOf(all);
    Packed.write(out.writeByte(width), gaps, 0, count, 0, width);
  }

  /** A set as a page of its own: a version, the set, and spare bytes. */
  public static byte[] encode(EntrySet entries) {
    ByteWriter out = Packed.FORMAT.newWriter();
    write(out, entries.sorted(), 0, entries.count());
    return Packed.finish(out);
  }

  public static EntrySet decode(byte[] page) {
    return read(page, Packed.FORMAT.open(page)).entries();
  }

  /** Whether testing some entries with {@link #hasBit} is cheaper than decoding the set. */
  boolean isQuickFor(EntrySet candidates) {
    return width == BITMAP && candidates.count() * Long.BYTES < end - offset;
  }

  boolean hasBit(int entry) {
    int at = offset + (entry >>> 3);
    return at < end && (page[at] & (1 << (entry & 7))) != 0;
  }

  /** Counts the set's entries whose bit is set in {@code words}, without building the set. */
  int countIn(long[] words) {
    int common = 0;
    if (width == BITMAP) {
      for (int word = 0; word < Math.min(words.length, (end - offset) / Long.BYTES); word++) {
        common += Long.bitCount(words[word] & Packed.load(page, offset + Long.BYTES * word));
      }
      return common;
    }
    for (int at = 0, entry = 0; at < count; at++) {
      entry += (int) Packed.get(page, offset, width, at);
      common += entry >>> 6 < words.length ? (int) (words[entry >>> 6] >>> entry) & 1 : 0;
    }
    return common;
  }

  public EntrySet entries() {
    if (width == BITMAP) {
      long[] words = new long[(end - offset) / Long.BYTES];
      ByteBuffer.wrap(page, offset, end - offset)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asLongBuffer()
          .get(words);
      return EntrySet.ofWords(words);
    }
    char[] entries = new char[count + 3];
    int mask = (1 << width) - 1;
    for (int at = 0, entry = 0; at < count; at += 4) {
      long four = Packed.four(page, offset, width, at);
      entries[at] = (char) (entry += (int) four & mask);
      entries[at + 1] = (char) (entry += (int) (four >>> width) & mask);
      entries[at + 2] = (char) (entry += (int) (four >>> (2 * width)) & mask);
      entries[at + 3] = (char) (entry += (int) (four >>> (3 * width)) & mask);
    }
    return EntrySet.ofSorted(entries, count);
  }
}
