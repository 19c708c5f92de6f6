package dev.halite.benchmarks.systems;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.benchmarks.datasets.Question;
import dev.halite.benchmarks.datasets.Workload;
import java.io.IOException;
import java.util.List;

/** An ingest target that answers queries, from any number of threads. */
public interface SearchableTable extends IngestTarget {
  /** A request that is ready to be sent. */
  interface Call {
    /** Returns when the whole reply has been received, before parsing it. */
    Reply send() throws IOException;
  }

  /** A reply in the system's own form. */
  interface Reply {
    /**
     * The rows, as objects. Whole rows have the fields of events, and {@code _score} if it is BM25.
     * Counts have {@code count}, groups {@code term}, {@code count} and {@code sum}, and probes the
     * number column.
     */
    List<JsonNode> rows() throws IOException;
  }

  Call prepare(Question query);

  /** Whether the system has this kind of query. */
  default boolean answers(Workload.Kind kind) {
    return true;
  }

  /** Runs a query whose answer is checked, and not timed. */
  default List<JsonNode> ask(Question query) throws IOException {
    return prepare(query).send().rows();
  }

  /** Does what the system's manual advises after a bulk load, before queries. */
  default void finishLoading() throws IOException {}

  /**
   * Merges the stored data as far as the system allows, and returns its size. No query may follow.
   */
  long mergedBytes() throws IOException;
}
