package dev.halite.stores.search.tails;

import com.google.common.primitives.Ints;
import dev.halite.stores.search.sets.WordPositions;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.Supplier;

/**
 * The growing positions of a text column's words. They are appended to one log, each with a link to
 * the word's previous one, so a write touches no list of the word's own.
 */
final class TailPositions {
  /**
   * Two ints for an occurrence: its position, inverted unless it is the first in its text; and the
   * link.
   */
  private final IntArrayList log = new IntArrayList();

  /** For each word, the log's size after its last occurrence. */
  private int[] lasts = {};

  void add(int word, int position, boolean isFirst) {
    lasts = Ints.ensureCapacity(lasts, word + 1, word);
    log.add(isFirst ? position : ~position);
    log.add(lasts[word]);
    lasts[word] = log.size();
  }

  long heapBytes() {
    return (long) Integer.BYTES * (log.elements().length + lasts.length);
  }

  /**
   * A word's positions so far, which are in a number of texts. The supplier may be called without
   * the tail's lock.
   */
  Supplier<WordPositions> of(int word, int texts) {
    int[] known = log.elements();
    int last = lasts[word];
    return () -> {
      IntArrayList backwards = new IntArrayList(texts);
      for (int end = last; end > 0; end = known[end - 1]) {
        backwards.add(known[end - 2]);
      }
      WordPositions.Growing positions = new WordPositions.Growing(texts);
      while (!backwards.isEmpty()) {
        int position = backwards.popInt();
        positions.add(position < 0 ? ~position : position, position >= 0);
      }
      return positions;
    };
  }
}
