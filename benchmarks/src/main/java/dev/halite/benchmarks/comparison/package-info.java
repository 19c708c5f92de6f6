/** The comparison of Halite with its peers: its options, and the trials of ingest and queries. */
@NullMarked
package dev.halite.benchmarks.comparison;

import org.jspecify.annotations.NullMarked;
