/** The tools of every measurement: a broker, input topics, timing, warm-up and process usage. */
@NullMarked
package dev.halite.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
