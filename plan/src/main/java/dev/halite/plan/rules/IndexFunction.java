package dev.halite.plan.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes the entries of rows. The function need not be deterministic, since the task records the
 * keys of each row's entries.
 */
@FunctionalInterface
public interface IndexFunction {
  /**
   * Returns results for a prefix of the rows, in order. The prefix is short, or empty, if the
   * function runs out of time or memory, and the task passes the other rows again later. A failure
   * of the user's code on a row is that row's result, never an exception.
   */
  List<Result> apply(List<TableRules.RowValues> rows);

  /**
   * The result for one row.
   *
   * @param entries each with a value for each of the layout's fields, and no two with the same key;
   *     for a search index at most one
   */
  record Result(List<List<@Nullable Object>> entries, boolean failed) {
    public static final Result NOTHING = new Result(List.of(), false);
    public static final Result FAILED = new Result(List.of(), true);
  }
}
