package dev.halite.benchmarks.datasets;

import dev.halite.benchmarks.harness.InputTopic;

/**
 * A repeatable stream of events, each of which holds a whole row. Rows are numbered from 0, and
 * have the {@link DatasetSchema#keyOf} their number.
 */
public interface Dataset {
  DatasetSchema schema();

  /** The number of rows after the first {@link #events} events. */
  long rows();

  long events();

  /** The event at this position, from 0. The stream goes on past {@link #events}. */
  InputTopic.Event event(long position);
}
