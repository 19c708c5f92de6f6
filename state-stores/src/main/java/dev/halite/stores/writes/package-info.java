/**
 * Changing a table's rows. Whatever the cause, be it a mutation, an expiry or a new definition, a
 * change is one step from an old row to a new one. {@link dev.halite.stores.writes.RowWriter}
 * stores the new row and passes the pair to each {@code IndexMaintainer}.
 */
@NullMarked
package dev.halite.stores.writes;

import org.jspecify.annotations.NullMarked;
