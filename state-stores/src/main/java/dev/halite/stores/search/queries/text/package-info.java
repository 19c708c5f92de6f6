/** Matches and scores searches by postings and positions. */
@NullMarked
package dev.halite.stores.search.queries.text;

import org.jspecify.annotations.NullMarked;
