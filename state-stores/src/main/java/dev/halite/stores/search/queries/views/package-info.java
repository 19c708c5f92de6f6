/** A store as one query sees it: its segments, without what is deleted or has expired. */
@NullMarked
package dev.halite.stores.search.queries.views;

import org.jspecify.annotations.NullMarked;
