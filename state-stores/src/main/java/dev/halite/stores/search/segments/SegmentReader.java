package dev.halite.stores.search.segments;

import dev.halite.stores.search.sets.Postings;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Reads one segment, on one thread. Fields are numbered by the {@link SearchSchema}. */
public interface SegmentReader {
  int ABSENT = -1;

  /** Any field but the key and words. */
  FieldReader field(int field);

  Postings postings(int field, byte[] word);

  /** The postings of each word that starts so. */
  void forEachWord(int field, byte[] start, Consumer<Postings> action);

  /** Takes the keys that it has out of a batch, and gives the last entry of each to an action. */
  void claim(KeyBatch keys, IntConsumer action);

  /** All terms, in order, of a field that has no numbers. */
  TermCursor terms(int field);
}
