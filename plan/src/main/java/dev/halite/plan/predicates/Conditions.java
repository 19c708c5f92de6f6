package dev.halite.plan.predicates;

import dev.halite.config.columns.Field;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.predicates.Condition.AllOf;
import dev.halite.plan.predicates.Condition.AnyOf;
import dev.halite.plan.predicates.Condition.Holds;
import dev.halite.plan.predicates.Condition.Matching;
import dev.halite.plan.predicates.Condition.Within;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Makes conditions, and takes them apart. A condition is never larger than its expression: nothing
 * is multiplied out.
 */
public final class Conditions {
  private Conditions() {}

  /** Exactly the rows for which the expression is true. */
  public static Condition of(Expression where) {
    return ConditionTranslator.rowsWhere(where, true);
  }

  public static Condition within(Reference reference, Domain domain) {
    if (domain.isNone()) {
      return Condition.NONE;
    }
    return domain.isAll() ? Condition.ALL : new Within(reference, domain);
  }

  /** A flat conjunction with one domain for each field, and the cheapest tests first. */
  public static Condition allOf(List<Condition> parts) {
    List<Condition> flat = new ArrayList<>();
    for (Condition part : parts) {
      flat.addAll(part instanceof AllOf all ? all.parts() : List.of(part));
    }
    List<Condition> merged = merge(flat, Conditions::intersectionOf);
    merged.removeIf(Condition.ALL::equals);
    if (merged.contains(Condition.NONE)) {
      return Condition.NONE;
    }
    return merged.size() == 1 ? merged.get(0) : new AllOf(List.copyOf(merged));
  }

  /** A flat disjunction with one domain for each field, and the cheapest tests first. */
  public static Condition anyOf(List<Condition> parts) {
    List<Condition> flat = new ArrayList<>();
    for (Condition part : parts) {
      flat.addAll(part instanceof AnyOf any ? any.parts() : List.of(part));
    }
    List<Condition> merged = merge(flat, Domain::unionOf);
    merged.removeIf(Condition.NONE::equals);
    if (merged.contains(Condition.ALL)) {
      return Condition.ALL;
    }
    return merged.size() == 1 ? merged.get(0) : new AnyOf(List.copyOf(merged));
  }

  /**
   * Replaces each leaf that is not kept by TRUE, so the result holds for a superset of the rows.
   */
  public static Condition relax(Condition condition, Predicate<Condition> kept) {
    if (condition instanceof AllOf all) {
      return allOf(all.parts().stream().map(part -> relax(part, kept)).toList());
    } else if (condition instanceof AnyOf any) {
      return anyOf(any.parts().stream().map(part -> relax(part, kept)).toList());
    }
    return kept.test(condition) ? condition : Condition.ALL;
  }

  /** A domain that contains the field's value in every row that meets the condition. */
  public static Domain domainOf(Condition condition, Field field) {
    if (condition instanceof Within within) {
      return within.reference().field().equals(field) ? within.domain() : Domain.ALL;
    } else if (condition instanceof AllOf all) {
      List<Domain> narrow =
          all.parts().stream()
              .map(part -> domainOf(part, field))
              .filter(domain -> !domain.isAll())
              .toList();
      return narrow.size() == 1 ? narrow.get(0) : intersectionOf(narrow);
    } else if (condition instanceof AnyOf any) {
      return Domain.unionOf(any.parts().stream().map(part -> domainOf(part, field)).toList());
    }
    return Domain.ALL;
  }

  /** The expression that a leaf reads: its field, its MATCH or its whole expression. */
  public static Expression subjectOf(Condition leaf) {
    if (leaf instanceof Within within) {
      return within.reference();
    }
    return leaf instanceof Matching matching ? matching.match() : ((Holds) leaf).expression();
  }

  private static List<Condition> merge(
      List<Condition> parts, Function<List<Domain>, Domain> combine) {
    Map<Reference, List<Domain>> domains = new LinkedHashMap<>();
    List<Condition> others = new ArrayList<>();
    for (Condition part : parts) {
      if (part instanceof Within within) {
        domains.computeIfAbsent(within.reference(), key -> new ArrayList<>()).add(within.domain());
      } else {
        others.add(part);
      }
    }
    List<Condition> merged = new ArrayList<>();
    domains.forEach(
        (reference, all) ->
            merged.add(within(reference, all.size() == 1 ? all.get(0) : combine.apply(all))));
    merged.addAll(others);
    return merged;
  }

  /** Computed as the complement of a union, so that thousands of {@code <>} cost one sort. */
  private static Domain intersectionOf(List<Domain> domains) {
    return Domain.unionOf(domains.stream().map(Domain::complement).toList()).complement();
  }
}
