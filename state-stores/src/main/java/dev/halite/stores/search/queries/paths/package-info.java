/** Answers from the terms of JSON paths: conditions, keys of groups, and counts of elements. */
@NullMarked
package dev.halite.stores.search.queries.paths;

import org.jspecify.annotations.NullMarked;
