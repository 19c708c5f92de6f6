/** Counts and aggregates entries in arrays, by the ids of their values. */
@NullMarked
package dev.halite.stores.search.queries.groups;

import org.jspecify.annotations.NullMarked;
