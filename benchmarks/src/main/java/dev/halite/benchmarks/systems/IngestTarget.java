package dev.halite.benchmarks.systems;

import java.io.IOException;

/** The table or index into which a system ingests one topic. */
public interface IngestTarget {
  /** Returns when every event sent to the topic can be searched. */
  void awaitSearchable() throws IOException;

  /** Stops reading the topic, and removes the table or index. */
  void drop() throws IOException;
}
