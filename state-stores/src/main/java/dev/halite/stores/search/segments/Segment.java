package dev.halite.stores.search.segments;

/** An append-only group of entries in one time partition. Deletes are kept outside it. */
public interface Segment {
  int MOST_ENTRIES = Character.MAX_VALUE;

  int size();

  /** An estimate of the space that the segment takes, on the heap or on disk. */
  long bytes();

  /** A reader of the first {@code size} entries. */
  SegmentReader read(int size, Pages pages);
}
