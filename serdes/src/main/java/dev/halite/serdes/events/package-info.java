/**
 * Turns users' records into mutations.
 *
 * <p>Each format is first read into a <em>tree</em>, whose nodes are {@link
 * dev.halite.config.events.ObjectFields}, lists, {@link dev.halite.config.events.LogicalValue}s and
 * the values that {@link dev.halite.config.values.Coercion} takes. Envelopes, names, keys and write
 * modes are then handled once, on the tree, whatever the format was.
 */
@NullMarked
package dev.halite.serdes.events;

import org.jspecify.annotations.NullMarked;
