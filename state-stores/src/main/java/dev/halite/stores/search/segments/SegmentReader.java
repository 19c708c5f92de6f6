package dev.halite.stores.search.segments;

import dev.halite.stores.search.sets.Postings;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Reads one segment, on one thread. Fields are numbered by the {@link SearchSchema}. */
public interface SegmentReader {
  int ABSENT = -1;

  /** A reader of any field other than the key and the fields of words. */
  FieldReader field(int field);

  Postings postings(int field, byte[] word);

  /** Calls the action with the postings of each word that has a prefix. */
  void forEachWord(int field, byte[] start, Consumer<Postings> action);

  /** Removes this segment's keys from a batch, and calls the action with the last entry of each. */
  void resolve(KeyBatch keys, IntConsumer action);

  /** All terms, in order, of a field that has no numbers. */
  TermCursor terms(int field);
}
