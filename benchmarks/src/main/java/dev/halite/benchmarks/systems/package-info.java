/** The compared systems: how each is started, fed from a topic, and queried. */
@NullMarked
package dev.halite.benchmarks.systems;

import org.jspecify.annotations.NullMarked;
