/** Definitions, expressions and messages between nodes as JSON, for use off the hot paths. */
@NullMarked
package dev.halite.serdes.records;

import org.jspecify.annotations.NullMarked;
