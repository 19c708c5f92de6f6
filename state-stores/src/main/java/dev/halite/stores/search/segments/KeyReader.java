package dev.halite.stores.search.segments;

import dev.halite.stores.search.sets.TermTable;
import org.jspecify.annotations.Nullable;

/** Values that a segment's entries can be grouped by, for one thread. */
public interface KeyReader {
  int NULL_ID = 0;

  @Nullable Object value(int entry);

  /** The number of an entry's value in a table, to which it is added if need be; -1 for NULL. */
  int numberIn(TermTable table, int entry);

  /**
   * Gives ids to the first {@code count} of some ascending entries, in a parallel array. Entries
   * with one id have one value, which for the id 0 is NULL.
   *
   * @return a limit that all of those ids are below
   */
  int idsOf(char[] entries, int count, char[] ids);
}
