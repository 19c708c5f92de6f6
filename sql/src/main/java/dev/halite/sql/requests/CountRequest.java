package dev.halite.sql.requests;

import java.util.List;

/**
 * What a request wants counted beside a query's rows.
 *
 * @param total whether to count the rows that the query has without its LIMIT and OFFSET
 * @param facets SQL expressions, whose most frequent values in those rows are wanted
 * @param facetSize the most values of each facet
 */
public record CountRequest(boolean total, List<String> facets, int facetSize) {
  public static final int DEFAULT_FACET_SIZE = 10;
  public static final int LARGEST_FACET_SIZE = 10_000;
  public static final int MOST_FACETS = 64;
  public static final CountRequest NONE = new CountRequest(false, List.of(), DEFAULT_FACET_SIZE);

  public boolean isWanted() {
    return total || !facets.isEmpty();
  }
}
