package dev.halite.stores.search.tails;

import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.WordPositions;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * The growing positions of a text column's words. The texts are kept as the numbers of their terms,
 * so a write only appends to one array.
 */
final class TailPositions {
  /** Marks a term that has a position of its own, and is not another form of the word before. */
  private static final int ADVANCES = 1;

  private static final int FIRST_IN_TEXT = 2;
  private static final int FLAG_BITS = 2;

  private final IntArrayList terms = new IntArrayList();

  /** Where the terms of each entry start. */
  private final IntArrayList starts = new IntArrayList();

  private int lastPosition;

  /** Adds a term. Entries ascend, and the positions in each count from 0 without a gap. */
  void add(int entry, int word, int position, boolean isFirst) {
    while (starts.size() <= entry) {
      starts.add(terms.size());
      lastPosition = -1;
    }
    terms.add(
        (word << FLAG_BITS)
            | (isFirst ? FIRST_IN_TEXT : 0)
            | (position > lastPosition ? ADVANCES : 0));
    lastPosition = position;
  }

  long heapBytes() {
    return (long) Integer.BYTES * (terms.elements().length + starts.elements().length);
  }

  /**
   * A reader of the texts so far, whose terms are numbered below {@code words}. It needs no lock.
   */
  Reader read(int words) {
    return new Reader(terms.elements(), terms.size(), starts.elements(), starts.size(), words);
  }

  /**
   * Finds a word by reading the texts that have it. Once that has cost as much as sorting all terms
   * by word, as when a tail is sealed, it sorts them.
   */
  static final class Reader {
    private final int[] terms;
    private final int count;
    private final int[] starts;
    private final int texts;
    private final int words;
    private long scanned;

    /**
     * The positions of one word after another, inverted unless they are the first in a text; and
     * where each word's end.
     */
    private int[] sorted = {};

    private int[] ends = {};

    private Reader(int[] terms, int count, int[] starts, int texts, int words) {
      this.terms = terms;
      this.count = count;
      this.starts = starts;
      this.texts = texts;
      this.words = words;
    }

    WordPositions of(int word, EntrySet having) {
      WordPositions.Growing positions = new WordPositions.Growing(having.count());
      if (scanned < count) {
        having.forEach(entry -> scan(entry, word, positions));
        return positions;
      } else if (ends.length == 0) {
        sort();
      }
      for (int at = word == 0 ? 0 : ends[word - 1]; at < ends[word]; at++) {
        positions.add(sorted[at] < 0 ? ~sorted[at] : sorted[at], sorted[at] >= 0);
      }
      return positions;
    }

    private void scan(int entry, int word, WordPositions.Growing positions) {
      int end = endOf(entry);
      for (int at = starts[entry], position = -1; at < end; at++) {
        position += terms[at] & ADVANCES;
        if (terms[at] >>> FLAG_BITS == word) {
          positions.add(position, (terms[at] & FIRST_IN_TEXT) != 0);
        }
      }
      scanned += end - starts[entry];
    }

    private void sort() {
      ends = new int[words + 1];
      for (int at = 0; at < count; at++) {
        ends[(terms[at] >>> FLAG_BITS) + 1]++;
      }
      for (int word = 1; word <= words; word++) {
        ends[word] += ends[word - 1];
      }
      sorted = new int[count];
      for (int entry = 0; entry < texts; entry++) {
        for (int at = starts[entry], end = endOf(entry), position = -1; at < end; at++) {
          position += terms[at] & ADVANCES;
          sorted[ends[terms[at] >>> FLAG_BITS]++] =
              (terms[at] & FIRST_IN_TEXT) == 0 ? ~position : position;
        }
      }
    }

    private int endOf(int entry) {
      return entry + 1 < texts ? starts[entry + 1] : count;
    }
  }
}
