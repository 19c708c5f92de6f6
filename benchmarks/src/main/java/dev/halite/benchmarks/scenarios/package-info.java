/** Measurements of Halite against its own targets, each as a ratio of two figures of one run. */
@NullMarked
package dev.halite.benchmarks.scenarios;

import org.jspecify.annotations.NullMarked;
