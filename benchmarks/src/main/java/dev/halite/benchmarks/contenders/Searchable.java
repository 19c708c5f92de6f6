package dev.halite.benchmarks.contenders;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.benchmarks.datasets.Query;
import java.io.IOException;
import java.util.List;

/** A follower that answers queries, for one thread at a time. */
public interface Searchable extends Follower {
  /** A request that is ready to go. */
  interface Call {
    /** Returns with the whole reply received, but not yet read. */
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

  Call prepare(Query query);

  /** An answer that is compared or checked, and never timed. */
  default List<JsonNode> ask(Query query) throws IOException {
    return prepare(query).send().rows();
  }

  /** Does what the system's manual advises after a bulk load, before queries. */
  default void finishLoading() throws IOException {}

  /** Merges as far as the system can be told to, and measures. No query may follow. */
  long mergedBytes() throws IOException;
}
