/**
 * The store of a table's partition. {@link dev.halite.stores.rows.RowStore} joins the parts: {@code
 * cells} says what a row is, {@code layout} where it is kept, {@code writes} and {@code
 * maintenance} change it through the buffer in {@code logged}, and {@code scans} reads what is
 * committed.
 */
@NullMarked
package dev.halite.stores.rows;

import org.jspecify.annotations.NullMarked;
