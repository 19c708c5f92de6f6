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
 * The rows whose fields each lie in a domain; a field that is not named is free. A list of boxes is
 * a condition multiplied out, as far as a few fields go, which keeps {@code (a = 1 AND b = 2) OR (a
 * = 3 AND b = 4)} to two keys rather than four.
 */
record TupleDomain(Map<Field, Domain> domains) {
  private static final TupleDomain EVERYTHING = new TupleDomain(Map.of());
  private static final int MOST_PRODUCTS = 256;
  private static final int MOST_COMBINATIONS = 200_000;

  /** Lists of values are repeated in each box of a product, so they bound it too. */
  private static final int MOST_REPEATED_RANGES = 200_000;

  private static final long BOX_BYTES = 128;
  private static final long RANGE_BYTES = 32;

  /** The work of comparing, hashing or copying one range. */
  static final long RANGE_STEPS = 32;

  /** Boxes that together hold every row which meets the condition. */
  static List<TupleDomain> around(Condition condition, Collection<Field> fields, Budget budget) {
    if (condition instanceof Within within && fields.contains(within.reference().field())) {
      return List.of(new TupleDomain(Map.of(within.reference().field(), within.domain())));
    } else if (condition instanceof AnyOf any) {
      List<TupleDomain> boxes = new ArrayList<>();
      any.parts().forEach(part -> boxes.addAll(around(part, fields, budget)));
      return boxes.contains(EVERYTHING) ? List.of(EVERYTHING) : boxes;
    }
    List<TupleDomain> boxes = List.of(EVERYTHING);
    if (condition instanceof AllOf all) {
      long before = budget.held();
      for (Condition part : all.parts()) {
        List<TupleDomain> next = around(part, fields, budget);
        if (!next.equals(List.of(EVERYTHING))) {
          boxes = intersect(boxes, next, budget);
          budget.releaseTo(before);
          budget.claim(BOX_BYTES * boxes.size() + RANGE_BYTES * rangesIn(boxes));
        }
      }
    }
    return boxes;
  }

  Domain of(Field field) {
    return domains.getOrDefault(field, Domain.ALL);
  }

  /** Whether it lists the values of each of the fields. */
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
   * @param boxes how many boxes share the allowance
   */
  @Nullable List<List<@Nullable Object>> combinations(List<Field> fields, int boxes) {
    if (!fixes(fields)) {
      return null;
    }
    List<List<@Nullable Object>> combinations = List.of(new ArrayList<@Nullable Object>());
    for (Field field : fields) {
      List<@Nullable Object> points = of(field).points();
      if ((long) combinations.size() * points.size() * boxes > MOST_COMBINATIONS) {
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

  /** The part of it where the fields have one of their {@link #combinations}. */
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

  /** Where the product would be large, one box around a list stands in for it. */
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
    List<TupleDomain> boxes = new ArrayList<>();
    for (TupleDomain first : left) {
      for (TupleDomain second : right) {
        Map<Field, Domain> shared = new HashMap<>(first.domains);
        second.domains.forEach((field, domain) -> shared.merge(field, domain, Domain::intersect));
        if (!shared.containsValue(Domain.NONE)) {
          boxes.add(new TupleDomain(shared));
        }
      }
    }
    return boxes;
  }

  private static long rangesIn(List<TupleDomain> boxes) {
    long ranges = 0;
    for (TupleDomain box : boxes) {
      for (Domain domain : box.domains.values()) {
        ranges += domain.ranges().size();
      }
    }
    return ranges;
  }

  private static TupleDomain hull(List<TupleDomain> boxes) {
    Map<Field, Domain> domains = new HashMap<>();
    for (Field field : boxes.get(0).domains.keySet()) {
      domains.put(field, Domain.unionOf(boxes.stream().map(box -> box.of(field)).toList()));
    }
    return new TupleDomain(domains);
  }
}
