/** Turns the keys, rows and mutations of a table into those of its next layout. Stores nothing. */
@NullMarked
package dev.halite.stores.conversion;

import org.jspecify.annotations.NullMarked;
