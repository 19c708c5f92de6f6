/** The input of a measurement: events, generated or read from a file, and queries about them. */
@NullMarked
package dev.halite.benchmarks.datasets;

import org.jspecify.annotations.NullMarked;
