package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.LIMIT_EXCEEDED;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Bounds the size of a statement's plan, and the stack that binding and running it need. */
final class PlanLimits {
  private static final int MOST_TABLES_IN_FROM = 64;
  private static final int MOST_QUERIES = 10_000;
  private static final int MOST_NESTING = 100;

  /**
   * Rows pass through all steps on one stack, except that the terms of a set operation take turns.
   */
  private static final int MOST_STEPS = 500;

  private int queries;
  private int nesting;
  private int steps;

  static void checkFrom(int tables) {
    if (tables > MOST_TABLES_IN_FROM) {
      throw LIMIT_EXCEEDED.error(
          "A FROM joins more than %d tables. Split the query.", MOST_TABLES_IN_FROM);
    }
  }

  /** Binds a query inside the current one. */
  <T> T nested(Supplier<T> binding) {
    if (++queries > MOST_QUERIES) {
      throw LIMIT_EXCEEDED.error(
          "The statement has more than %,d queries, counting each use of a view or of a WITH query."
              + " Split it.",
          MOST_QUERIES);
    } else if (++nesting > MOST_NESTING) {
      throw LIMIT_EXCEEDED.error(
          "Subqueries, views and WITH queries nest more than %d deep. Flatten the query.",
          MOST_NESTING);
    }
    T bound = binding.get();
    nesting--;
    return bound;
  }

  void addStep() {
    if (++steps > MOST_STEPS) {
      throw LIMIT_EXCEEDED.error(
          "The query has more than %d tables, subqueries, groupings and windows that run together."
              + " Split it.",
          MOST_STEPS);
    }
  }

  /** Binds parts that run one after another, so that only the longest counts. */
  <N, T> List<T> alternatives(List<N> nodes, Function<N, T> binding) {
    int before = steps;
    int most = steps;
    List<T> bound = new ArrayList<>();
    for (N node : nodes) {
      steps = before;
      bound.add(binding.apply(node));
      most = Math.max(most, steps);
    }
    steps = most;
    return bound;
  }

  /** Binds a part that has ended before any other runs. */
  <T> T alone(Supplier<T> binding) {
    int before = steps;
    T bound = binding.get();
    steps = before;
    return bound;
  }
}
