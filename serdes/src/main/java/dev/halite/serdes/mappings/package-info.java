/** Runs a source's {@code AS SELECT} on the trees of its events. */
@NullMarked
package dev.halite.serdes.mappings;

import org.jspecify.annotations.NullMarked;
