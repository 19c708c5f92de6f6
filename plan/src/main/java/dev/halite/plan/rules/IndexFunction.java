package dev.halite.plan.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes the entries of rows. It need not give the same ones twice, since the task remembers
 * where it put them.
 */
@FunctionalInterface
public interface IndexFunction {
  /**
   * A result for each of the first rows, in order. The code may have no time or memory left for the
   * others, or for any; the task gives it those again later. A fault of the user's code on a row is
   * that row's result, never an exception.
   */
  List<Result> apply(List<TableRules.Values> rows);

  /**
   * What became of one row.
   *
   * @param entries each with a value for each of the layout's fields, and no two with the same key;
   *     for a search index at most one
   */
  record Result(List<List<@Nullable Object>> entries, boolean failed) {
    public static final Result NOTHING = new Result(List.of(), false);
    public static final Result FAILED = new Result(List.of(), true);
  }
}
