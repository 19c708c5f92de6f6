package dev.halite.cli.files;

import java.util.Collection;
import java.util.List;

/**
 * The names by which the header of a CSV file is recognised, and nested fields are found.
 *
 * @param all every column of the table; empty when the table is yet to be created
 */
public record ExpectedColumns(List<String> key, Collection<String> all) {
  /** Whether no name is known: the table is yet to be created, and will have no key. */
  boolean isEmpty() {
    return key.isEmpty() && all.isEmpty();
  }
}
