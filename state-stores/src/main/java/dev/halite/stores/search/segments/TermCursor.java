package dev.halite.stores.search.segments;

import dev.halite.stores.search.sets.Postings;
import java.util.NoSuchElementException;

/** Iterates over the terms of a field in unsigned byte order. It starts before the first. */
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

  /** A value's id, as {@link FieldReader#idsOf} gives it; or the last entry with a key. */
  int id();

  /** The postings of a word. */
  default Postings postings() {
    throw new IllegalStateException("This field has no words.");
  }
}
