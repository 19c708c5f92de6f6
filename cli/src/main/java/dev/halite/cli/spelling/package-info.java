/**
 * Numbers and dates as people write them. Every possible reading is returned; choosing among them
 * is left to the caller.
 */
@NullMarked
package dev.halite.cli.spelling;

import org.jspecify.annotations.NullMarked;
