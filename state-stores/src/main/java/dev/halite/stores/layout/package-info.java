/**
 * The records of a table's partition, and their keys. Every record is logged under those same keys,
 * so restoring is copying. {@link dev.halite.stores.layout.Keyspace} has the map.
 */
@NullMarked
package dev.halite.stores.layout;

import org.jspecify.annotations.NullMarked;
