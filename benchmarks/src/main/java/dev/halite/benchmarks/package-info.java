/**
 * The command, which runs the comparison in {@code versus} or the {@code scenarios}, and the report
 * of those.
 */
@NullMarked
package dev.halite.benchmarks;

import org.jspecify.annotations.NullMarked;
