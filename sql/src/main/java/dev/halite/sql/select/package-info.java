/** A SELECT with its names resolved: what to compute, without a word on how. */
@NullMarked
package dev.halite.sql.select;

import org.jspecify.annotations.NullMarked;
