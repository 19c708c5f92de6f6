package dev.halite.stores.search.pages;

import static java.util.Objects.requireNonNull;

import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.Postings;
import dev.halite.stores.search.sets.WordPositions;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The entries that have each of some consecutive values or words.
 *
 * <pre>
 * page   version, count of lists (2 bytes), offset of each (2), lists, spare bytes
 * value  a {@link StoredSet}
 * word   highest frequency (1 byte), shortest length, a set; and if any text repeats the word:
 *        the shortest length of those, the set of those, their frequencies less 2 (packed)
 * positions  the three parts of {@link WordPositions}, each as a count, a width and the numbers (packed)
 * </pre>
 *
 * <p>A word that entry 1, of 5 words, has once and entry 4, of 9 words, three times, is {@code 01
 * 0100 0000 0305 02020d 09 010304 01 0000000000000000}.
 */
public final class ListPage {
  private static final int OFFSETS = 3;
  private static final int LEAST_REPEAT = 2;

  private ListPage() {}

  public static StoredSet valueAt(byte[] page, int index) {
    return StoredSet.read(page, readerAt(page, index));
  }

  public static Postings wordAt(byte[] page, int index) {
    return new Word(page, readerAt(page, index));
  }

  public static WordPositions positionsAt(byte[] page, int index) {
    ByteReader in = readerAt(page, index);
    return new StoredPositions(
        Numbers.read(page, in), Numbers.read(page, in), Numbers.read(page, in));
  }

  private static ByteReader readerAt(byte[] page, int index) {
    int body = OFFSETS + Character.BYTES * (char) Packed.load(page, 1);
    return new ByteReader(page, body + (char) Packed.load(page, OFFSETS + Character.BYTES * index));
  }

  private record Numbers(byte[] page, int offset, int width) {
    static Numbers read(byte[] page, ByteReader in) {
      int count = in.readCount();
      int width = in.readByte();
      Numbers numbers = new Numbers(page, in.position(), width);
      in.skip(Packed.bytesFor(count, width));
      return numbers;
    }

    int get(int index) {
      return (int) Packed.get(page, offset, width, index);
    }
  }

  private record StoredPositions(Numbers firsts, Numbers ends, Numbers laters)
      implements WordPositions {
    @Override
    public int first(int place) {
      return firsts.get(place);
    }

    @Override
    public int end(int place) {
      return ends.get(place);
    }

    @Override
    public int later(int index) {
      return laters.get(index);
    }
  }

  /** A word's postings. The sets are decoded on first use. */
  private static final class Word implements Postings {
    private final Impact impact;
    private final StoredSet all;
    private final @Nullable StoredSet repeats;
    private @Nullable EntrySet entries;
    private @Nullable EntrySet repeating;

    Word(byte[] page, ByteReader in) {
      int highest = in.readByte();
      int shortest = in.readCount();
      all = StoredSet.read(page, in);
      impact = new Impact(highest, shortest, highest > 1 ? in.readCount() : 0);
      repeats = highest > 1 ? StoredSet.read(page, in) : null;
    }

    @Override
    public int count() {
      return all.count();
    }

    @Override
    public EntrySet entries() {
      if (entries == null) {
        entries = all.entries();
      }
      return entries;
    }

    @Override
    public EntrySet among(EntrySet candidates) {
      return entries == null && all.isQuickFor(candidates)
          ? candidates.filter(all::hasBit)
          : entries().and(candidates);
    }

    @Override
    public int countIn(EntrySet candidates) {
      return all.countIn(candidates.words());
    }

    @Override
    public EntrySet repeating() {
      if (repeating == null) {
        repeating = repeats == null ? EntrySet.NONE : repeats.entries();
      }
      return repeating;
    }

    @Override
    public int frequencyAt(int place) {
      int width = Packed.widthOf(impact.highestFrequency() - LEAST_REPEAT);
      return LEAST_REPEAT
          + (int) Packed.get(all.page(), requireNonNull(repeats).end(), width, place);
    }

    @Override
    public Impact impact() {
      return impact;
    }
  }

  /** Fills one page after another. A page must be finished before its lists take 64 KB. */
  public static final class Writer {
    private final ByteWriter offsets = new ByteWriter();
    private final ByteWriter body = new ByteWriter();

    /** Adds a value, with a slice of ascending entries. */
    public void addValue(char[] entries, int from, int to) {
      Packed.writeFixed(offsets, body.size(), Character.BYTES);
      StoredSet.write(body, entries, from, to);
    }

    public void addWord(Postings.Plain word) {
      Postings.Impact impact = word.impact();
      Packed.writeFixed(offsets, body.size(), Character.BYTES);
      body.writeByte(impact.highestFrequency()).writeUnsigned(impact.shortest());
      StoredSet.write(body, word.entries().sorted(), 0, word.count());
      int repeats = word.repeating().count();
      if (repeats > 0) {
        body.writeUnsigned(impact.shortestRepeating());
        StoredSet.write(body, word.repeating().sorted(), 0, repeats);
        int width = Packed.widthOf(impact.highestFrequency() - LEAST_REPEAT);
        Packed.write(body, word.frequencies(), 0, repeats, LEAST_REPEAT, width);
      }
    }

    public void addPositions(WordPositions.Growing positions) {
      Packed.writeFixed(offsets, body.size(), Character.BYTES);
      for (IntArrayList part : positions.parts()) {
        long[] numbers = new long[part.size()];
        long all = 0;
        for (int at = 0; at < numbers.length; at++) {
          numbers[at] = part.getInt(at);
          all |= numbers[at];
        }
        int width = Packed.widthOf(all);
        Packed.write(body.writeUnsigned(numbers.length).writeByte(width), numbers, width);
      }
    }

    public int bytes() {
      return body.size();
    }

    /** Returns the finished page, and starts a new one. */
    public byte[] finish() {
      ByteWriter out = Packed.FORMAT.newWriter();
      Packed.writeFixed(out, offsets.size() / Character.BYTES, Character.BYTES);
      out.writeRaw(offsets.toArray()).writeRaw(body.toArray());
      offsets.clear();
      body.clear();
      return Packed.finish(out);
    }
  }
}
