package dev.halite.stores.search.segments;

import dev.halite.plan.text.TypoMatcher;
import dev.halite.stores.search.sets.Postings;
import dev.halite.stores.search.sets.WordPositions;
import java.util.function.IntConsumer;

/** Reads one segment, on one thread. Fields are numbered by the {@link SearchSchema}. */
public interface SegmentReader {
  int ABSENT = -1;

  /** A reader of any field other than the key and the fields of words. */
  FieldReader field(int field);

  Postings postings(int field, byte[] word);

  /** A word's positions. The text must have positions, and the word postings. */
  WordPositions positions(SearchSchema.Text text, byte[] word);

  /** The terms of a field of words that are in a set, in any order. */
  TermCursor words(int field, ValueSet wanted);

  /** Sets the bit of each entry that has a word with one of some prefixes. */
  default void addPrefixed(int field, ValueSet prefixes, long[] bits) {
    words(field, prefixes).addEntriesTo(bits);
  }

  /** The terms of a field of words that a matcher accepts, in any order. */
  TermCursor words(int field, TypoMatcher matcher);

  /** Removes this segment's keys from a batch, and calls the action with the last entry of each. */
  void resolve(KeyBatch keys, IntConsumer action);

  /** All terms, in order, of a field that has no numbers. */
  TermCursor terms(int field);
}
