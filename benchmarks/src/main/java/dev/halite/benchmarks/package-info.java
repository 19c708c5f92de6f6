/** The command that runs the comparison with peers, or the scenarios. */
@NullMarked
package dev.halite.benchmarks;

import org.jspecify.annotations.NullMarked;
