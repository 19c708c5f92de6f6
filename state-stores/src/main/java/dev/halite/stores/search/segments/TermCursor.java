package dev.halite.stores.search.segments;

import dev.halite.stores.search.sets.Postings;
import java.util.NoSuchElementException;

/** Iterates over terms of a field. It starts before the first. */
public interface TermCursor {
  TermCursor EMPTY =
      new TermCursor() {
        @Override
        public boolean next() {
          return false;
        }

        @Override
        public byte[] term() {
          throw new NoSuchElementException();
        }

        @Override
        public int id() {
          throw new NoSuchElementException();
        }
      };

  boolean next();

  byte[] term();

  /** The current value's id, as in {@link FieldReader#idsOf}; for a key, its last entry. */
  int id();

  /** Sets the bit of each entry that has one of the remaining words. */
  default void addEntriesTo(long[] bits) {
    while (next()) {
      postings().entries().addTo(bits);
    }
  }

  /** The postings of a word. */
  default Postings postings() {
    throw new IllegalStateException("This field has no words.");
  }
}
