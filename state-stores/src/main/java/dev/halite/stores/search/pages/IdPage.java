package dev.halite.stores.search.pages;

import dev.halite.serdes.bytes.ByteWriter;
import java.util.Arrays;

/**
 * The ids of up to 8,192 consecutive entries.
 *
 * <pre>
 * version, width, lowest id (2 bytes), highest id (2),
 * each id less the lowest (packed), spare bytes
 * </pre>
 *
 * <p>The ids 5, 7 and 6 are {@code 01 02 0500 0700 18 0000000000000000}.
 */
public final class IdPage {
  public static final int BITS = 13;
  public static final int ENTRIES = 1 << BITS;

  private static final int IDS = 6;
  private static final int WORDS = ENTRIES / Long.SIZE;

  private IdPage() {}

  public static int pagesFor(int entries) {
    return (entries + ENTRIES - 1) >>> BITS;
  }

  public static byte[] encode(char[] ids, int from, int to) {
    int lowest = Character.MAX_VALUE;
    int highest = 0;
    for (int entry = from; entry < to; entry++) {
      lowest = Math.min(lowest, ids[entry]);
      highest = Math.max(highest, ids[entry]);
    }
    int width = Packed.widthOf(highest - lowest);
    ByteWriter out = Packed.FORMAT.newWriter().writeByte(width);
    Packed.writeFixed(out, lowest, Character.BYTES);
    Packed.writeFixed(out, highest, Character.BYTES);
    Packed.write(out, ids, from, to, lowest, width);
    return Packed.finish(out);
  }

  /** The id of an entry. Entries are numbered within the block, not within the page. */
  public static int idOf(byte[] page, int entry) {
    return lowestOf(page) + (int) Packed.get(page, IDS, page[1], entry & (ENTRIES - 1));
  }

  /** Writes the ids of a slice of entries to the same positions of {@code ids}. */
  public static void idsOf(byte[] page, char[] entries, int from, int to, char[] ids) {
    int width = page[1];
    int mask = (1 << width) - 1;
    int lowest = lowestOf(page);
    for (int at = from; at < to; at++) {
      int bit = (entries[at] & (ENTRIES - 1)) * width;
      ids[at] =
          (char) (lowest + ((int) (Packed.load(page, IDS + (bit >>> 3)) >>> (bit & 7)) & mask));
    }
  }

  /**
   * Clears the bits of the entries whose id is outside an inclusive range.
   *
   * @param number the page's number among those of its field
   * @param size the count of entries in the block
   */
  public static void keep(byte[] page, int number, int size, int low, int high, long[] words) {
    int lowest = lowestOf(page);
    int highest = (char) Packed.load(page, 4);
    int first = number * WORDS;
    int end = Math.min(words.length, first + WORDS);
    if (high < lowest || low > highest) {
      Arrays.fill(words, first, end, 0);
    } else if (low > lowest || high < highest) {
      for (int word = first; word < end; word++) {
        if (words[word] != 0) {
          int count = Math.min(Long.SIZE, size - word * Long.SIZE);
          words[word] &=
              within(
                  page,
                  (word - first) << 6,
                  count,
                  Math.max(low, lowest) - lowest,
                  Math.min(high, highest) - lowest);
        }
      }
    }
  }

  /**
   * A bit for each of up to 64 packed numbers, set if the number is in a range that fits the width.
   * Two numbers are compared at once: each has a guard bit above it, which a subtraction clears
   * only if it borrows.
   */
  private static long within(byte[] page, int first, int count, long low, long high) {
    int width = page[1];
    long twice = 1 | (1L << (2 * width));
    long mask = ((1L << width) - 1) * twice;
    long guards = twice << width;
    long toLow = guards - low * twice;
    long fromHigh = guards + high * twice;
    long bits = 0;
    for (int at = 0; at < count; at += 4) {
      long four = Packed.four(page, IDS, width, first + at);
      long even = four & mask;
      long odd = (four >>> width) & mask;
      long evenFits = (even + toLow) & (fromHigh - even) & guards;
      long oddFits = (odd + toLow) & (fromHigh - odd) & guards;
      long pairs = (evenFits | (oddFits << 1)) >>> width;
      bits |= ((pairs | (pairs >>> (2 * width - 2))) & 0xF) << at;
    }
    return bits;
  }

  private static int lowestOf(byte[] page) {
    return (char) Packed.load(page, 2);
  }
}
