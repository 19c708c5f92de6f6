package dev.halite.benchmarks.datasets;

import java.time.Instant;

/** A query, which each system translates into its own language. Ranges include both ends. */
public sealed interface Question {
  /** The row with this key. */
  record Get(String key) implements Question {}

  /** The count of rows with a term and a number in a range. */
  record Filter(String term, Number low, Number high) implements Question {}

  /** The newest rows with a term, with all their columns. */
  record TopN(String term) implements Question {
    public static final int ROWS = 20;
  }

  /** The rows that score best for either of two words, with all their columns. */
  record Text(String first, String second) implements Question {
    public static final int ROWS = 10;
  }

  /** The commonest terms in a range of time, each with its count and the sum of its numbers. */
  record GroupBy(Instant from, Instant to) implements Question {
    public static final int GROUPS = 10;
  }

  /** The count of each day in a range of time that has rows, in order. */
  record Histogram(Instant from, Instant to) implements Question {}

  /** About how many values the {@link DatasetSchema#counted} column has in a range of time. */
  record Distinct(Instant from, Instant to) implements Question {}

  /**
   * The terms with the highest sums of the number times the {@link DatasetSchema#factor}, in a
   * range of time.
   */
  record Computed(Instant from, Instant to) implements Question {}

  /** The rows that score best for two words in a row, with all their columns. */
  record Phrase(String first, String second) implements Question {
    public String words() {
      return first + " " + second;
    }
  }

  /** The rows of a text query, each with the {@link #COUNTS} of all its matches. */
  record Facets(Text text) implements Question {
    public static final int VALUES = 10;

    /**
     * The total, then each facet's commonest values as {@code value=count}, with spaces between.
     */
    public static final String COUNTS = "counts";
  }

  /** The count of all rows. Not timed. */
  record Count() implements Question {}

  /** The numbers of the visible probe rows, starting at {@code from}. Not timed. */
  record Probes(long from) implements Question {
    public static final String TERM = "freshness-probe";
    public static final int ROWS = 1000;
  }
}
