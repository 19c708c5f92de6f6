package dev.halite.stores.search.sets;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/**
 * Where a word stands in the texts of its {@link Postings}. Most texts have a word once, so the
 * first positions are kept apart from the later ones, and either is found without a scan.
 */
public interface WordPositions {
  /** The first position in the entry at a place in {@link Postings#entries}. */
  int first(int place);

  /**
   * The count of later positions up to the entry at a place in {@link Postings#repeating},
   * inclusive.
   */
  int end(int place);

  int later(int index);

  /** Receives positions in the order of their entries, and ascending within each. */
  @FunctionalInterface
  interface Sink {
    void accept(int entry, int position);
  }

  /** Gives a sink the positions in some entries, all of which have the word. */
  default void forEach(Postings postings, EntrySet having, Sink sink) {
    char[] entries = having.sorted();
    int[] places = postings.entries().placesOf(entries, having.count());
    int[] repeats = postings.repeating().placesOf(entries, having.count());
    for (int at = 0; at < places.length; at++) {
      sink.accept(entries[at], first(places[at]));
      if (repeats[at] >= 0) {
        for (int index = repeats[at] == 0 ? 0 : end(repeats[at] - 1), end = end(repeats[at]);
            index < end;
            index++) {
          sink.accept(entries[at], later(index));
        }
      }
    }
  }

  /** Positions in memory, which are appended. */
  final class Growing implements WordPositions {
    private final IntArrayList firsts;
    private final IntArrayList ends = new IntArrayList();
    private final IntArrayList laters = new IntArrayList();
    private boolean isRepeating;

    public Growing(int expectedTexts) {
      firsts = new IntArrayList(expectedTexts);
    }

    /** Adds a position, which is the first in its text or follows the last one added. */
    public void add(int position, boolean isFirst) {
      if (isFirst) {
        firsts.add(position);
      } else {
        laters.add(position);
        if (isRepeating) {
          ends.popInt();
        }
        ends.add(laters.size());
      }
      isRepeating = !isFirst;
    }

    public void clear() {
      firsts.clear();
      ends.clear();
      laters.clear();
    }

    /** The first positions, the ends and the later positions. */
    public List<IntArrayList> parts() {
      return List.of(firsts, ends, laters);
    }

    @Override
    public int first(int place) {
      return firsts.getInt(place);
    }

    @Override
    public int end(int place) {
      return ends.getInt(place);
    }

    @Override
    public int later(int index) {
      return laters.getInt(index);
    }
  }
}
