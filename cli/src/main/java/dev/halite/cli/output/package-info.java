/** Writes the rows of a result, page by page, as an aligned table, CSV, JSON or Avro. */
@NullMarked
package dev.halite.cli.output;

import org.jspecify.annotations.NullMarked;
