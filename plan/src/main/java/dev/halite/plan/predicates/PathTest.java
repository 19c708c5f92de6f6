package dev.halite.plan.predicates;

import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueJson;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A condition that depends on nothing but the value at one path of a JSON field, so that an index
 * can decide it once for each distinct value.
 *
 * @param test the condition, over the JSON value in {@link #VALUE}
 * @param texts if known, the strings that pass; other kinds of value may pass too
 * @param numbers if known, the numbers that pass, with bounds rounded to doubles
 * @param element for JSON_CONTAINS, the scalar that is looked for
 */
public record PathTest(
    Reference column,
    List<String> steps,
    Expression test,
    @Nullable Domain texts,
    @Nullable Domain numbers,
    @Nullable JsonText element) {
  public static final Expression.Slot VALUE = new Expression.Slot(0, Type.JSON);
  private static final Expression VALUE_AS_TEXT =
      new Call(Operator.JSON_VALUE, List.of(VALUE, new Literal("$", Type.VARCHAR)), Type.VARCHAR);

  /** Null for any other condition. */
  public static @Nullable PathTest of(Condition condition) {
    if (!(condition instanceof Condition.Holds holds)
        || Expressions.inputs(holds.expression()).size() != 1) {
      return null;
    }
    List<PathValue> paths = new ArrayList<>();
    Expression test =
        Expressions.substitute(
            holds.expression(),
            part -> {
              PathValue path = PathValue.of(part);
              if (path == null) {
                return null;
              }
              paths.add(path);
              return path.asText() ? VALUE_AS_TEXT : VALUE;
            });
    if (paths.stream().map(PathValue::steps).distinct().count() != 1
        || !Expressions.searches(test).isEmpty()) {
      return null;
    }
    PathValue path = paths.get(0);
    JsonText element = elementOf(test);
    if (element == null && path.steps().isEmpty()) {
      return null;
    }
    return new PathTest(
        path.column(),
        path.steps(),
        test,
        domainOf(test, PathTest::isText, Type.VARCHAR),
        domainOf(test, PathTest::isNumber, Type.DOUBLE),
        element);
  }

  /** Whether the test is for single values, and so likely to select few rows. */
  public boolean isForPoints() {
    return element != null
        || (test instanceof Call call
            && (call.operator() == Operator.EQUAL || call.operator() == Operator.IN));
  }

  /** Whether the test is for a range or a pattern. */
  public boolean isForRanges() {
    return test instanceof Call call
        && switch (call.operator()) {
          case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, LIKE, ILIKE, STARTS_WITH -> true;
          default -> false;
        };
  }

  private static @Nullable JsonText elementOf(Expression test) {
    if (test instanceof Call call
        && call.operator() == Operator.JSON_CONTAINS
        && call.arguments().get(0).equals(VALUE)
        && call.arguments().get(1) instanceof Literal wanted
        && wanted.value() != null) {
      JsonText json = ValueJson.of(wanted.value());
      return "[{n".indexOf(json.text().charAt(0)) < 0 ? json : null;
    }
    return null;
  }

  /** The values that pass a comparison of an operand with constants, or null for any other test. */
  private static @Nullable Domain domainOf(
      Expression test, Predicate<Expression> isOperand, Type type) {
    if (!(test instanceof Call call)
        || call.arguments().size() < 2
        || !isOperand.test(call.arguments().get(0))) {
      return null;
    }
    List<Range> ranges = new ArrayList<>();
    for (Expression argument : call.arguments().subList(1, call.arguments().size())) {
      Object bound = argument instanceof Literal literal ? literal.value() : null;
      if (bound instanceof Number number) {
        bound = Double.isFinite(number.doubleValue()) ? number.doubleValue() + 0.0 : null;
      }
      if (bound == null || (bound instanceof String) != type.equals(Type.VARCHAR)) {
        return null;
      }
      switch (call.operator()) {
        case EQUAL, IN -> ranges.add(Range.point(bound));
        case LESS, LESS_OR_EQUAL ->
            ranges.add(Range.below(bound, call.operator() != Operator.LESS));
        case GREATER, GREATER_OR_EQUAL ->
            ranges.add(Range.above(bound, call.operator() != Operator.GREATER));
        default -> {
          return null;
        }
      }
    }
    return Domain.of(ranges, false);
  }

  private static boolean isText(Expression operand) {
    return operand.equals(VALUE_AS_TEXT)
        || (operand.type().equals(Type.VARCHAR) && VALUE.equals(castOperand(operand)));
  }

  private static boolean isNumber(Expression operand) {
    Expression cast = castOperand(operand);
    return (operand.type().equals(Type.DOUBLE) || operand.type().equals(Type.ANY_DECIMAL))
        && (VALUE.equals(cast) || VALUE_AS_TEXT.equals(cast));
  }

  private static @Nullable Expression castOperand(Expression expression) {
    return expression instanceof Call call
            && (call.operator() == Operator.CAST || call.operator() == Operator.TRY_CAST)
        ? call.arguments().get(0)
        : null;
  }
}
