package dev.halite.stores.search.sets;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of one segment's entries: a sorted array, or a bit for each entry. A set in bits
 * may be shared between threads.
 */
public final class EntrySet {
  public static final EntrySet NONE = new EntrySet(new char[0], new long[0], 0);

  /** Merging sorted arrays of up to this many entries is cheaper than converting them to bits. */
  private static final int MOST_MERGED = 1024;

  private final char @Nullable [] sorted;
  private final int count;
  private long @Nullable [] words;

  private EntrySet(char @Nullable [] sorted, long @Nullable [] words, int count) {
    this.sorted = sorted;
    this.words = words;
    this.count = count;
  }

  /** Wraps the first entries of an ascending array, which must not change any more. */
  public static EntrySet ofSorted(char[] entries, int count) {
    return count == 0 ? NONE : new EntrySet(entries, null, count);
  }

  /** Wraps a bitmap, which must not change any more. */
  public static EntrySet ofWords(long[] words) {
    int count = 0;
    for (long word : words) {
      count += Long.bitCount(word);
    }
    return count == 0 ? NONE : new EntrySet(null, words, count);
  }

  /** All entries below {@code limit}, except those whose bit is set in {@code without}. */
  public static EntrySet below(int limit, long[] without) {
    long[] words = Arrays.copyOf(without, wordsFor(limit));
    for (int word = 0; word < words.length; word++) {
      words[word] = ~words[word];
    }
    if (limit % Long.SIZE != 0) {
      words[words.length - 1] &= (1L << limit) - 1;
    }
    return ofWords(words);
  }

  /** The number of longs in a bitmap of this many entries. */
  public static int wordsFor(int entries) {
    return (entries + Long.SIZE - 1) >>> 6;
  }

  public int count() {
    return count;
  }

  public boolean isEmpty() {
    return count == 0;
  }

  public boolean contains(int entry) {
    return sorted != null
        ? Arrays.binarySearch(sorted, 0, count, (char) entry) >= 0
        : bitOf(words(), entry) != 0;
  }

  /** The set as a bitmap of any length. The caller must not change it. */
  public long[] words() {
    if (words == null) {
      long[] made = new long[wordsFor(requireNonNull(sorted)[count - 1] + 1)];
      addTo(made);
      words = made;
    }
    return words;
  }

  /** The same set, in the form that threads may share. */
  public EntrySet inBits() {
    return sorted == null || isEmpty() ? this : new EntrySet(null, words(), count);
  }

  /** An array that starts with the entries, ascending. The caller must not change it. */
  public char[] sorted() {
    return sorted != null ? sorted : sorted(new char[count]);
  }

  /** As {@link #sorted()}, using a spare array of at least {@link #count} if it needs one. */
  public char[] sorted(char[] spare) {
    if (sorted != null) {
      return sorted;
    }
    long[] bits = words();
    int at = 0;
    for (int index = 0; index < bits.length; index++) {
      for (long word = bits[index]; word != 0; word &= word - 1) {
        spare[at++] = (char) ((index << 6) + Long.numberOfTrailingZeros(word));
      }
    }
    return spare;
  }

  /** Sets the bit of each entry, in an array that is long enough. */
  public void addTo(long[] target) {
    if (sorted != null) {
      for (int at = 0; at < count; at++) {
        target[sorted[at] >>> 6] |= 1L << sorted[at];
      }
    } else {
      long[] bits = words();
      for (int word = 0; word < bits.length; word++) {
        target[word] |= bits[word];
      }
    }
  }

  public EntrySet and(EntrySet other) {
    if (isEmpty() || other.isEmpty()) {
      return NONE;
    } else if (other.sorted != null && (sorted == null || other.count < count)) {
      return other.sift(this, 0);
    } else if (sorted != null) {
      return sift(other, 0);
    }
    long[] right = other.words();
    long[] both = Arrays.copyOf(words(), Math.min(words().length, right.length));
    for (int word = 0; word < both.length; word++) {
      both[word] &= right[word];
    }
    return ofWords(both);
  }

  /** The size of the intersection, computed without building it. */
  public int countIn(EntrySet other) {
    long[] right = other.words();
    int common = 0;
    if (sorted != null) {
      for (int at = 0; at < count; at++) {
        common += bitOf(right, sorted[at]);
      }
    } else {
      long[] left = words();
      for (int word = 0; word < Math.min(left.length, right.length); word++) {
        common += Long.bitCount(left[word] & right[word]);
      }
    }
    return common;
  }

  public EntrySet andNot(EntrySet other) {
    if (isEmpty() || other.isEmpty()) {
      return this;
    } else if (sorted != null) {
      return sift(other, 1);
    }
    long[] left = words().clone();
    long[] right = other.words();
    for (int word = 0; word < Math.min(left.length, right.length); word++) {
      left[word] &= ~right[word];
    }
    return ofWords(left);
  }

  public EntrySet or(EntrySet other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    if (sorted != null && other.sorted != null && count + other.count < MOST_MERGED) {
      return SortedArrays.union(sorted, count, other.sorted, other.count);
    }
    long[] either = new long[Math.max(wordsNeeded(), other.wordsNeeded())];
    addTo(either);
    other.addTo(either);
    return ofWords(either);
  }

  /** The entries in the 64-bit words from {@code from} (inclusive) to {@code to} (exclusive). */
  public EntrySet inWords(int from, int to) {
    long[] part = Arrays.copyOf(words(), Math.min(to, words().length));
    Arrays.fill(part, 0, Math.min(from, part.length), 0);
    return ofWords(part);
  }

  /** For each of some ascending entries, its place in this set, or -1. */
  public int[] placesOf(char[] entries, int many) {
    if (sorted != null && many < MOST_MERGED / 4) {
      return SortedArrays.placesOf(entries, many, sorted, count);
    }
    int[] places = new int[many];
    long[] bits = words();
    int word = 0;
    int before = 0;
    for (int at = 0; at < many; at++) {
      int entry = entries[at];
      places[at] = -1;
      if (bitOf(bits, entry) != 0) {
        for (; word < entry >>> 6; word++) {
          before += Long.bitCount(bits[word]);
        }
        places[at] = before + Long.bitCount(bits[word] & ((1L << entry) - 1));
      }
    }
    return places;
  }

  public void forEach(IntConsumer action) {
    char[] all = sorted();
    for (int at = 0; at < count; at++) {
      action.accept(all[at]);
    }
  }

  /** The entries that pass a test, which is made once for each, in order. */
  public EntrySet filter(IntPredicate test) {
    char[] all = sorted();
    char[] kept = new char[count];
    int next = 0;
    for (int at = 0; at < count; at++) {
      kept[next] = all[at];
      next += test.test(all[at]) ? 1 : 0;
    }
    return ofSorted(kept, next);
  }

  /** Keeps the entries that are in another set or, with a flip of 1, those that are not. */
  private EntrySet sift(EntrySet other, int flip) {
    char[] all = sorted();
    char[] kept = new char[count];
    int next = 0;
    if (other.words == null && count < MOST_MERGED / 4) {
      int[] places = other.placesOf(all, count);
      for (int at = 0; at < count; at++) {
        kept[next] = all[at];
        next += (~places[at] >>> 31) ^ flip;
      }
    } else {
      long[] bits = other.words();
      for (int at = 0; at < count; at++) {
        kept[next] = all[at];
        next += bitOf(bits, all[at]) ^ flip;
      }
    }
    return ofSorted(kept, next);
  }

  private int wordsNeeded() {
    return sorted != null && count > 0 ? wordsFor(sorted[count - 1] + 1) : words().length;
  }

  private static int bitOf(long[] words, int entry) {
    return entry >>> 6 < words.length ? (int) (words[entry >>> 6] >>> entry) & 1 : 0;
  }
}
