package dev.halite.sql.execution;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a query in their order, from where the page starts. */
interface ResultRows {
  /**
   * One row.
   *
   * @param position begins with the sort keys under which the row was found
   * @param values the row's current sort keys, then the columns
   */
  record Row(List<@Nullable Object> position, List<@Nullable Object> values) {}

  /** Null after the last. */
  @Nullable Row next();
}
