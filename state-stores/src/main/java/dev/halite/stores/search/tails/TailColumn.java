package dev.halite.stores.search.tails;

import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.Segment;

/** A growing field. An entry that is never added is NULL. */
sealed interface TailColumn permits NumberColumn, BytesColumn {
  int FIRST_CAPACITY = 8;

  /** Gives a value to an entry after all earlier ones. */
  void add(int entry, Object value);

  long heapBytes();

  /**
   * A reader of the first entries. It needs the tail's monitor, which the reader may take later.
   */
  FieldReader read(int size, Object monitor);

  /** A length for arrays that must hold an entry. */
  static int capacityFor(int entry) {
    return Math.min(Segment.MOST_ENTRIES, Math.max(FIRST_CAPACITY, 2 * entry));
  }
}
