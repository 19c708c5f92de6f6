/**
 * The reading interfaces that tails and blocks share. A segment numbers its entries from 0 and has
 * at most 65,535, so that an entry and the id of a value each fit a char. Fields are read for many
 * entries at a time, into arrays.
 */
@NullMarked
package dev.halite.stores.search.segments;

import org.jspecify.annotations.NullMarked;
