package dev.halite.sql.operators;

import static java.util.Objects.requireNonNull;

import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.sql.optimizer.Estimator;
import dev.halite.sql.relational.Equality;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The values of a join's held keys, as filters on the columns of its other side. */
final class JoinKeys {
  /** This many values always help, so the tables' sizes need not be asked for. */
  private static final int FEW_VALUES = 64;

  private static final int MOST_VALUES = 50_000;

  /**
   * Values that are more than this share of a column's would remove too few rows to pay for
   * themselves.
   */
  private static final double MOST_SHARE = 0.5;

  private final List<ValueReader> readers = new ArrayList<>();
  private final List<Set<Object>> values = new ArrayList<>();
  private final List<DynamicFilter> filters = new ArrayList<>();

  /** Each equality has the held side on its left. */
  JoinKeys(List<Equality> equalities, Registers registers, Estimator estimator) {
    for (Equality equality : equalities) {
      if (equality.right() instanceof Variable column) {
        Set<Object> seen = new HashSet<>();
        readers.add(registers.compile(equality.left()));
        values.add(seen);
        filters.add(
            new DynamicFilter(
                column,
                () ->
                    seen.size() <= FEW_VALUES
                            || (seen.size() <= MOST_VALUES
                                && seen.size()
                                    <= MOST_SHARE
                                        * estimator.distinctValues(column, equality.left()))
                        ? seen
                        : null));
      }
    }
  }

  List<DynamicFilter> filters() {
    return filters;
  }

  /** Adds the values of the current row, none of which is NULL. */
  void addCurrent() {
    for (int i = 0; i < readers.size(); i++) {
      if (values.get(i).size() <= MOST_VALUES) {
        values.get(i).add(requireNonNull(readers.get(i).read()));
      }
    }
  }

  void clear() {
    values.forEach(Set::clear);
  }
}
