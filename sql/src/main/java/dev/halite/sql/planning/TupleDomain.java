package dev.halite.sql.planning;

import dev.halite.config.columns.Field;
import dev.halite.config.limits.Budget;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Condition.AllOf;
import dev.halite.plan.predicates.Condition.AnyOf;
import dev.halite.plan.predicates.Condition.Within;
import dev.halite.plan.predicates.Domain;
import dev.halite.plan.predicates.Range;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows whose fields each lie in a domain; a field that is not named can have any value. A list
 * of tuple domains is a condition in disjunctive normal form over a few fields, which keeps {@code
 * (a = 1 AND b = 2) OR (a = 3 AND b = 4)} to two keys rather than four.
 */
record TupleDomain(Map<Field, Domain> domains) {
  private static final TupleDomain EVERYTHING = new TupleDomain(Map.of());
  private static final int MOST_PRODUCTS = 256;
  private static final int MOST_COMBINATIONS = 200_000;

  /** Limits the total ranges in a product, whose tuple domains each repeat the lists of values. */
  private static final int MOST_REPEATED_RANGES = 200_000;

  private static final long TUPLE_BYTES = 128;
  private static final long RANGE_BYTES = 32;

  /** The work of comparing, hashing or copying one range. */
  static final long RANGE_STEPS = 32;

  /** Returns tuple domains that together hold every row which meets the condition. */
  static List<TupleDomain> around(Condition condition, Collection<Field> fields, Budget budget) {
    if (condition instanceof Within within && fields.contains(within.reference().field())) {
      return List.of(new TupleDomain(Map.of(within.reference().field(), within.domain())));
    } else if (condition instanceof AnyOf any) {
      List<TupleDomain> tuples = new ArrayList<>();
      any.parts().forEach(part -> tuples.addAll(around(part, fields, budget)));
      return tuples.contains(EVERYTHING) ? List.of(EVERYTHING) : tuples;
    }
    List<TupleDomain> tuples = List.of(EVERYTHING);
    if (condition instanceof AllOf all) {
      long before = budget.held();
      for (Condition part : all.parts()) {
        List<TupleDomain> next = around(part, fields, budget);
        if (!next.equals(List.of(EVERYTHING))) {
          tuples = intersect(tuples, next, budget);
          budget.releaseTo(before);
          budget.claim(TUPLE_BYTES * tuples.size() + RANGE_BYTES * rangesIn(tuples));
        }
      }
    }
    return tuples;
  }

  /** The values that any of the tuple domains allows a field. */
  static Domain unionOf(List<TupleDomain> tuples, Field field) {
    List<Domain> domains = new ArrayList<>(tuples.size());
    for (TupleDomain tuple : tuples) {
      domains.add(tuple.of(field));
    }
    return Domain.unionOf(domains);
  }

  Domain of(Field field) {
    return domains.getOrDefault(field, Domain.ALL);
  }

  /** Whether each of the fields is limited to a list of values. */
  boolean fixes(List<Field> fields) {
    for (Field field : fields) {
      if (!of(field).isPoints()) {
        return false;
      }
    }
    return true;
  }

  /**
   * Every combination of the fields' values, or null if they are not listed or are too many.
   *
   * @param tuples how many tuple domains share the limit on combinations
   */
  @Nullable List<List<@Nullable Object>> combinations(List<Field> fields, int tuples) {
    if (!fixes(fields)) {
      return null;
    }
    List<List<@Nullable Object>> combinations = List.of(new ArrayList<@Nullable Object>());
    for (Field field : fields) {
      List<@Nullable Object> points = of(field).points();
      if ((long) combinations.size() * points.size() * tuples > MOST_COMBINATIONS) {
        return null;
      }
      List<List<@Nullable Object>> longer = new ArrayList<>();
      for (List<@Nullable Object> start : combinations) {
        for (Object point : points) {
          longer.add(extended(start, point));
        }
      }
      combinations = longer;
    }
    return combinations;
  }

  /** This tuple domain, narrowed to one of the fields' {@link #combinations}. */
  TupleDomain at(List<Field> fields, List<@Nullable Object> values) {
    Map<Field, Domain> narrowed = new HashMap<>(domains);
    for (int i = 0; i < fields.size(); i++) {
      Object value = values.get(i);
      narrowed.put(fields.get(i), value == null ? Domain.ONLY_NULL : Domain.of(Range.point(value)));
    }
    return new TupleDomain(narrowed);
  }

  static List<@Nullable Object> extended(List<@Nullable Object> values, @Nullable Object next) {
    List<@Nullable Object> longer = new ArrayList<>(values.size() + 1);
    longer.addAll(values);
    longer.add(next);
    return longer;
  }

  /** If the product would be large, one list is first replaced by a tuple domain that covers it. */
  private static List<TupleDomain> intersect(
      List<TupleDomain> left, List<TupleDomain> right, Budget budget) {
    if (left.isEmpty()) {
      return left;
    } else if (left.size() > right.size()) {
      return intersect(right, left, budget);
    }
    long leftRanges = rangesIn(left);
    long rightRanges = rangesIn(right);
    long ranges = leftRanges * right.size() + rightRanges * left.size();
    budget.spend(RANGE_STEPS * (leftRanges + rightRanges));
    if (left.size() > 1
        && ((long) left.size() * right.size() > MOST_PRODUCTS || ranges > MOST_REPEATED_RANGES)) {
      return intersect(List.of(hull(left)), right, budget);
    } else if (right.size() > 1 && leftRanges * right.size() > MOST_REPEATED_RANGES) {
      return intersect(left, List.of(hull(right)), budget);
    }
    List<TupleDomain> tuples = new ArrayList<>();
    for (TupleDomain first : left) {
      for (TupleDomain second : right) {
        Map<Field, Domain> shared = new HashMap<>(first.domains);
        second.domains.forEach((field, domain) -> shared.merge(field, domain, Domain::intersect));
        if (!shared.containsValue(Domain.NONE)) {
          tuples.add(new TupleDomain(shared));
        }
      }
    }
    return tuples;
  }

  private static long rangesIn(List<TupleDomain> tuples) {
    long ranges = 0;
    for (TupleDomain tuple : tuples) {
      for (Domain domain : tuple.domains.values()) {
        ranges += domain.ranges().size();
      }
    }
    return ranges;
  }

  private static TupleDomain hull(List<TupleDomain> tuples) {
    Map<Field, Domain> domains = new HashMap<>();
    for (Field field : tuples.get(0).domains.keySet()) {
      domains.put(field, unionOf(tuples, field));
    }
    return new TupleDomain(domains);
  }
}
