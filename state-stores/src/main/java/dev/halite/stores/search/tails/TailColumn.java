package dev.halite.stores.search.tails;

import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.Segment;

/** A growing field. An entry that is never added is NULL. */
sealed interface TailColumn permits NumberColumn, BytesColumn {
  int FIRST_CAPACITY = 8;

  /** Sets the value of an entry. Entries must be added in ascending order. */
  void add(int entry, Object value);

  long heapBytes();

  /**
   * A reader of {@code size} entries. Call it holding the monitor, which the reader may lock too.
   */
  FieldReader read(int size, Object monitor);

  /** A length for arrays that must hold an entry. */
  static int capacityFor(int entry) {
    return Math.min(Segment.MOST_ENTRIES, Math.max(FIRST_CAPACITY, 2 * entry));
  }
}
