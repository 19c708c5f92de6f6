package dev.halite.sql.planning;

import dev.halite.config.columns.Field;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.limits.Budget;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Condition.AllOf;
import dev.halite.plan.predicates.Condition.AnyOf;
import dev.halite.plan.predicates.Condition.Matching;
import dev.halite.plan.predicates.Condition.Within;
import dev.halite.plan.predicates.Domain;
import dev.halite.plan.predicates.PathTest;
import dev.halite.plan.predicates.Range;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Guesses the share of rows that a path reads, from the shape of the condition alone. The figures
 * only rank paths: equality before a closed range, before an open one, before an exclusion.
 */
final class Selectivity {
  /** A condition that selects at least this share of rows is not worth an index and a row fetch. */
  static final double WEAK = 0.9;

  private static final double POINT = 0.01;
  private static final double CLOSED_RANGE = 0.1;
  private static final double OPEN_RANGE = 0.3;
  private static final double MOST_OF_A_UNION = 0.7;

  private Selectivity() {}

  /** The share read from a search index, which can use every part of its filter. */
  static double of(Condition condition) {
    if (condition instanceof AllOf all) {
      return conjunction(all.parts().stream().map(Selectivity::of).toList());
    } else if (condition instanceof AnyOf any) {
      return union(any.parts().stream().map(Selectivity::of).toList());
    } else if (condition instanceof Within within) {
      return of(within.domain());
    }
    PathTest path = PathTest.of(condition);
    if (path != null) {
      return path.isForPoints() ? POINT : path.isForRanges() ? OPEN_RANGE : WEAK;
    }
    return condition instanceof Matching matching && !matching.negated() ? POINT : WEAK;
  }

  /** The share read by a sorted key, which can use value lists on leading parts, then one range. */
  static double of(KeyLayout key, Condition condition, Budget budget) {
    List<Double> shares =
        TupleDomain.around(condition, key.fields(), budget).stream()
            .map(tuple -> of(key, tuple))
            .toList();
    budget.releaseTo(0);
    return union(shares);
  }

  private static double of(KeyLayout key, TupleDomain tuple) {
    List<Field> hashed = key.hash() == null ? List.of() : key.hash().fields();
    if (!tuple.fixes(hashed)) {
      return 1;
    }
    Set<Field> used = new HashSet<>(hashed);
    for (Field field : key.fields()) {
      used.add(field);
      if (!tuple.of(field).isPoints()) {
        break;
      }
    }
    return conjunction(used.stream().map(field -> of(tuple.of(field))).toList());
  }

  private static double of(Domain domain) {
    if (domain.complement().isPoints()) {
      return domain.isAll() ? 1 : WEAK;
    }
    List<Double> shares = new ArrayList<>(List.of(domain.nullAllowed() ? CLOSED_RANGE : 0));
    for (Range range : domain.ranges()) {
      boolean closed = range.low() != null && range.high() != null;
      shares.add(range.isPoint() ? POINT : closed ? CLOSED_RANGE : OPEN_RANGE);
    }
    return union(shares);
  }

  /** An AND of parts that are all {@link #WEAK} is also weak. */
  private static double conjunction(List<Double> shares) {
    double product = 1;
    double least = 1;
    for (double share : shares) {
      product *= share;
      least = Math.min(least, share);
    }
    return least >= WEAK ? least : product;
  }

  /** The sum is capped, so that an OR of selective parts never counts as {@link #WEAK}. */
  private static double union(List<Double> shares) {
    double sum = 0;
    double most = MOST_OF_A_UNION;
    for (double share : shares) {
      sum += share;
      most = Math.max(most, share);
    }
    return Math.min(sum, most);
  }
}
