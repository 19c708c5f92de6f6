/** Lets a partition of an index answer as of a time before the latest moves of entries. */
@NullMarked
package dev.halite.stores.moves;

import org.jspecify.annotations.NullMarked;
