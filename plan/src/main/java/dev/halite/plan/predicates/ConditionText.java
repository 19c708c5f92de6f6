package dev.halite.plan.predicates;

import static java.util.stream.Collectors.joining;

import dev.halite.config.catalog.Table;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.plan.predicates.Condition.AllOf;
import dev.halite.plan.predicates.Condition.AnyOf;
import dev.halite.plan.predicates.Condition.Matching;
import dev.halite.plan.predicates.Condition.Within;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A condition as SQL for people to read. Long lists are cut short. */
public final class ConditionText {
  private static final int LONGEST_LIST = 10;

  private ConditionText() {}

  public static String of(Condition condition, Table table) {
    if (condition instanceof AllOf all) {
      return all.parts().isEmpty()
          ? "TRUE"
          : list(all.parts(), " AND ", part -> nested(part, table));
    } else if (condition instanceof AnyOf any) {
      return any.parts().isEmpty()
          ? "FALSE"
          : list(any.parts(), " OR ", part -> nested(part, table));
    } else if (condition instanceof Within within) {
      return of(ExpressionText.of(within.reference(), table), within.domain());
    }
    String subject = ExpressionText.of(Conditions.subjectOf(condition), table);
    return condition instanceof Matching matching && matching.negated()
        ? "NOT " + subject
        : subject;
  }

  public static String of(String name, Range range) {
    String low = ExpressionText.literal(range.low());
    String above = name + (range.lowIncluded() ? " >= " : " > ") + low;
    String below =
        name + (range.highIncluded() ? " <= " : " < ") + ExpressionText.literal(range.high());
    if (range.low() == null) {
      return range.high() == null ? name + " IS NOT NULL" : below;
    } else if (range.isPoint()) {
      return name + " = " + low;
    }
    return range.high() == null ? above : above + " AND " + below;
  }

  /** The first few items, and how many more there are. */
  public static <T extends @Nullable Object> String list(
      List<T> items, String separator, Function<T, String> text) {
    String shown = items.stream().limit(LONGEST_LIST).map(text).collect(joining(separator));
    return items.size() <= LONGEST_LIST
        ? shown
        : shown + separator + "... " + (items.size() - LONGEST_LIST) + " more";
  }

  private static String nested(Condition part, Table table) {
    return part instanceof AllOf || part instanceof AnyOf
        ? "(" + of(part, table) + ")"
        : of(part, table);
  }

  private static String of(String name, Domain domain) {
    Domain values = domain.withNull(false);
    Domain others = domain.complement().withNull(false);
    if (values.isNone()) {
      return name + " IS NULL";
    } else if (domain.nullAllowed()) {
      return "(" + name + " IS NULL OR " + of(name, values) + ")";
    } else if (values.ranges().size() == 1) {
      return of(name, values.ranges().get(0));
    } else if (values.isPoints()) {
      return name + " IN (" + list(values.points(), ", ", ExpressionText::literal) + ")";
    } else if (others.isPoints()) {
      return name + " NOT IN (" + list(others.points(), ", ", ExpressionText::literal) + ")";
    }
    return "(" + list(values.ranges(), " OR ", range -> of(name, range)) + ")";
  }
}
