package dev.halite.benchmarks.systems;

import dev.halite.benchmarks.datasets.GeneratedGoods.ShopSearch;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** A system's index of generated goods, fed from a topic. */
public interface ShopIndex extends Closeable {
  int HITS = 10;

  /**
   * What two systems must agree on.
   *
   * @param facets for each facet, the counts of its most frequent values
   */
  record Matches(long total, List<List<Long>> facets) {}

  void awaitSearchable() throws IOException;

  /**
   * Asks for the best hits with all their fields, and for counts only where the search's kind has
   * them.
   */
  void search(ShopSearch search) throws IOException;

  Matches count(ShopSearch search) throws IOException;
}
