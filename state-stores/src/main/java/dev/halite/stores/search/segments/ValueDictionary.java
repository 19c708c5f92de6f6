package dev.halite.stores.search.segments;

import dev.halite.stores.search.sets.TermTable;

/** The values of a sealed field by their ids, which never change. No method takes NULL's id. */
public interface ValueDictionary {
  /** All ids are below this. Some may belong to no entry. */
  int idLimit();

  Object valueOf(int id);

  /** The number of an id's value in a table, to which it is added if need be. */
  int numberOf(int id, TermTable table);
}
