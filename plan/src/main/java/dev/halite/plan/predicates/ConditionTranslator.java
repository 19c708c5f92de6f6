package dev.halite.plan.predicates;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Match;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.predicates.Condition.AllOf;
import dev.halite.plan.predicates.Condition.Holds;
import dev.halite.plan.predicates.Condition.Matching;
import dev.halite.plan.predicates.Condition.Within;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Translates a three-valued expression to a two-valued condition. Each part is translated to the
 * rows where it is true, or to the rows where it is false. Rows where it is NULL are in neither
 * set.
 */
final class ConditionTranslator {
  private ConditionTranslator() {}

  static Condition rowsWhere(Expression expression, boolean truth) {
    if (expression instanceof Literal literal) {
      return literal.value() instanceof Boolean value && value == truth
          ? Condition.ALL
          : Condition.NONE;
    } else if (expression instanceof Reference flag) {
      return new Within(flag, Domain.of(Range.point(truth)));
    } else if (expression instanceof Match match) {
      return new Matching(match, !truth);
    }
    Condition exact = expression instanceof Call call ? translate(call, truth) : null;
    return exact != null ? exact : new Holds(truth ? expression : Expressions.not(expression));
  }

  private static @Nullable Condition translate(Call call, boolean truth) {
    List<Expression> arguments = call.arguments();
    return switch (call.operator()) {
      case NOT -> rowsWhere(arguments.get(0), !truth);
      case AND, OR -> {
        List<Condition> parts = new ArrayList<>(arguments.size());
        for (Expression argument : arguments) {
          parts.add(rowsWhere(argument, truth));
        }
        yield (call.operator() == Operator.AND) == truth
            ? Conditions.allOf(parts)
            : Conditions.anyOf(parts);
      }
      case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
          comparison(call.operator(), arguments.get(0), arguments.get(1), truth);
      case IN -> among(arguments.get(0), arguments.subList(1, arguments.size()), truth);
      case IS_NULL -> isNull(arguments.get(0), truth);
      case IS_DISTINCT -> distinct(arguments.get(0), arguments.get(1), truth);
      case LIKE, STARTS_WITH -> prefix(call, truth);
      default -> null;
    };
  }

  private static @Nullable Condition comparison(
      Operator operator, Expression left, Expression right, boolean truth) {
    if (left instanceof Literal && !(right instanceof Literal)) {
      return comparison(operator.mirrored(), right, left, truth);
    }
    DistanceBounds distance = DistanceBounds.of(left);
    if (distance != null
        && right instanceof Literal bound
        && bound.value() instanceof Number metres
        && boundsAbove(operator, truth)) {
      Expression test = new Call(operator, List.of(left, right), Type.BOOLEAN);
      return Conditions.allOf(
          List.of(
              distance.box(metres.doubleValue()), new Holds(truth ? test : Expressions.not(test))));
    }
    Operand operand = Operand.of(left);
    if (operand == null || !(right instanceof Literal literal)) {
      return null;
    }
    return literal.value() == null
        ? Condition.NONE
        : within(operand.column(), operand.compared(operator, literal.value()), truth);
  }

  /** Whether a comparison with this outcome keeps its left side at or below its right. */
  private static boolean boundsAbove(Operator operator, boolean truth) {
    return switch (operator) {
      case LESS, LESS_OR_EQUAL, EQUAL -> truth;
      default -> !truth;
    };
  }

  private static @Nullable Condition isNull(Expression value, boolean truth) {
    if (value instanceof Reference reference) {
      return new Within(reference, truth ? Domain.ONLY_NULL : Domain.NOT_NULL);
    }
    DistanceBounds distance = DistanceBounds.of(value);
    return distance == null ? null : distance.whereNull(truth);
  }

  private static @Nullable Condition among(
      Expression value, List<Expression> candidates, boolean truth) {
    Operand operand = Operand.of(value);
    if (operand == null) {
      return null;
    }
    List<Range> equal = new ArrayList<>(candidates.size());
    for (Expression candidate : candidates) {
      if (!(candidate instanceof Literal literal)) {
        return null;
      } else if (literal.value() != null) {
        equal.addAll(operand.compared(Operator.EQUAL, literal.value()).ranges());
      } else if (!truth) {
        return Condition.NONE;
      }
    }
    return within(operand.column(), Domain.of(equal, false), truth);
  }

  private static @Nullable Condition distinct(Expression left, Expression right, boolean truth) {
    Operand operand = Operand.of(left);
    if (operand == null || !(right instanceof Literal literal)) {
      return null;
    }
    Domain same =
        literal.value() == null
            ? Domain.ONLY_NULL
            : operand.compared(Operator.EQUAL, literal.value());
    return Conditions.within(operand.column(), truth ? same.complement() : same);
  }

  private static @Nullable Condition prefix(Call call, boolean truth) {
    TextPrefix prefix = TextPrefix.of(call);
    if (prefix == null || !(call.arguments().get(0) instanceof Reference reference)) {
      return null;
    } else if (prefix.exact()) {
      return within(reference, Domain.of(prefix.range()), truth);
    }
    return truth
        ? new AllOf(List.of(new Within(reference, Domain.of(prefix.range())), new Holds(call)))
        : null;
  }

  /** Translates a test that is true in a domain, false outside it, and NULL for NULL. */
  private static Condition within(Reference reference, Domain whereTrue, boolean truth) {
    return Conditions.within(reference, truth ? whereTrue : whereTrue.complement().withNull(false));
  }
}
