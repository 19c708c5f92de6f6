/**
 * Applies the records of sources to a table's partition: puts them in order, and follows the rows
 * of mirrored databases.
 *
 * <p>All change events of one database row reach one partition, in order. If the table's key is the
 * database's, that is the row's own partition. Otherwise that partition keeps a {@link
 * dev.halite.stores.sources.SourceRow}, and forwards the row to the partition of whichever key it
 * has now.
 */
@NullMarked
package dev.halite.stores.sources;

import org.jspecify.annotations.NullMarked;
