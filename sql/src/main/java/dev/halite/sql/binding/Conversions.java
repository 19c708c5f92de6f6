package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.config.values.Type.Kind;
import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Score;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The conversions that happen without a CAST. */
final class Conversions {

  private Conversions() {}

  static Literal literal(Literal literal, Type type) {
    return new Literal(Coercion.toType(literal.value(), type), type);
  }

  static Optional<Literal> tryLiteral(Literal literal, Type type) {
    try {
      return Optional.of(literal(literal, type));
    } catch (HaliteException invalidValue) {
      return Optional.empty();
    }
  }

  /** Converts an expression to a condition. MATCH then means whether it matches, not its score. */
  static Expression condition(Expression expression) {
    if (isScore(expression)) {
      return matchOf(expression);
    } else if (expression instanceof Literal literal) {
      return literal(literal, Type.BOOLEAN);
    } else if (is(expression, Kind.BOOLEAN) || is(expression, Kind.JSON)) {
      return convert(expression, Type.BOOLEAN);
    }
    throw INVALID_QUERY.error(
        "Expected a condition, but found %s. Compare it with something.", expression.type());
  }

  static boolean isScore(Expression expression) {
    return expression instanceof Variable variable && variable.value() instanceof Score;
  }

  /** Whether the search of a score matches. */
  static Expression matchOf(Expression score) {
    Variable variable = (Variable) score;
    return new Variable(variable.source(), ((Score) variable.value()).match());
  }

  /** Parses a text literal or parameter as a number. */
  static Literal number(Literal text) {
    return tryLiteral(text, Type.BIGINT)
        .or(() -> tryLiteral(text, Type.ANY_DECIMAL))
        .or(() -> tryLiteral(text, Type.DOUBLE))
        .orElseThrow(
            () ->
                SqlState.INVALID_TEXT_REPRESENTATION.error(
                    "Expected a number, but found the text '%.100s'. Give a number, or CAST the"
                        + " other side to VARCHAR.",
                    text.value()));
  }

  /** The widest type whose values have the same Java class as this type's. */
  static Type widest(Type type) {
    if (type.isInteger()) {
      return Type.BIGINT;
    }
    return type.isFloating() ? Type.DOUBLE : Type.of(type.kind());
  }

  /** The common type for arithmetic on these numbers. */
  static Type numeric(List<Expression> numbers) {
    Type type = Type.BIGINT;
    for (Expression number : numbers) {
      if (number.type().isFloating()) {
        return Type.DOUBLE;
      } else if (is(number, Kind.DECIMAL)) {
        type = Type.ANY_DECIMAL;
      }
    }
    return type;
  }

  /** The type of a sum of numbers, or of intervals. */
  static Type summed(List<Expression> terms) {
    return is(terms.get(0), Kind.INTERVAL) ? Type.INTERVAL : numeric(terms);
  }

  /** Converts the results of a CASE, or the arguments of COALESCE and the like, to one type. */
  static List<Expression> unified(List<Expression> alternatives) {
    List<Expression> adapted = adapted(alternatives);
    Type type = commonType(adapted);
    return mapped(adapted, alternative -> convert(alternative, type));
  }

  /** Converts the operands of a comparison, so that all are numbers or all are of one kind. */
  static List<Expression> comparable(List<Expression> operands) {
    List<Expression> adapted = adapted(operands);
    Type type = commonType(adapted);
    if (!type.isNumeric()) {
      return mapped(adapted, operand -> convert(operand, type));
    }
    List<Expression> varying = new ArrayList<>(adapted);
    varying.removeIf(Literal.class::isInstance);
    Type column = numeric(varying);
    return varying.isEmpty() ? adapted : mapped(adapted, number -> alike(number, column));
  }

  /**
   * Converts a number for comparison with a column. Integers compare exactly with any number. A
   * decimal compared with a double becomes the nearest double, as it would when stored.
   */
  private static Expression alike(Expression number, Type column) {
    if (number instanceof Literal literal) {
      return tryLiteral(literal, column)
          .filter(
              converted ->
                  is(literal, Kind.DECIMAL)
                      || Values.compare(converted.value(), literal.value()) == 0)
          .orElse(literal);
    }
    return is(number, Kind.DECIMAL) ? convert(number, column) : number;
  }

  /** Converts constants, JSON and MATCH to suit the operands' dominant type. */
  private static List<Expression> adapted(List<Expression> operands) {
    Type dominant = dominantType(operands);
    return mapped(operands, operand -> adapt(operand, dominant));
  }

  /** The type of the operand that is least ambiguous: a time, then a boolean, and text last. */
  private static Type dominantType(List<Expression> operands) {
    List<Predicate<Expression>> precedence =
        List.of(
            operand -> isTime(operand.type()),
            operand -> is(operand, Kind.BOOLEAN),
            operand -> !is(operand, Kind.JSON) && !is(operand, Kind.VARCHAR),
            operand -> is(operand, Kind.VARCHAR) && !spellsJsonStructure(operand),
            operand -> is(operand, Kind.JSON),
            operand -> true);
    for (Predicate<Expression> dominant : precedence) {
      for (Expression operand : operands) {
        if (!is(operand, Kind.UNKNOWN) && dominant.test(operand)) {
          return operand.type();
        }
      }
    }
    return Type.UNKNOWN;
  }

  private static boolean spellsJsonStructure(Expression operand) {
    return operand instanceof Literal literal
        && literal.value() instanceof String text
        && (text.startsWith("{") || text.startsWith("["))
        && tryLiteral(literal, Type.JSON).isPresent();
  }

  private static Expression adapt(Expression operand, Type dominant) {
    boolean marked = dominant.equals(Type.UUID) || dominant.equals(Type.WALL_CLOCK);
    Type wanted =
        dominant.kind() == Kind.DATE ? Type.TIMESTAMP : marked ? dominant : widest(dominant);
    if (is(operand, Kind.JSON) && dominant.kind() != Kind.JSON) {
      // The extracted value is no larger than the JSON, whose memory is already claimed.
      return new CallBuilder(Budget.unlimited())
          .call(Operator.TRY_CAST, dominant.isInteger() ? Type.ANY_DECIMAL : wanted, operand);
    } else if (isScore(operand) && dominant.kind() == Kind.BOOLEAN) {
      return matchOf(operand);
    } else if (!(operand instanceof Literal literal)) {
      return is(operand, Kind.VARCHAR) && isTime(dominant) ? convert(operand, wanted) : operand;
    } else if (dominant.isNumeric()) {
      return is(literal, Kind.VARCHAR) ? number(literal) : literal;
    } else if (dominant.kind() == Kind.DATE) {
      return tryLiteral(literal, Type.DATE).orElseGet(() -> literal(literal, wanted));
    } else {
      return literal(literal, wanted);
    }
  }

  /** Returns a type that can hold every operand, or throws INVALID_QUERY. */
  static Type commonType(List<Expression> operands) {
    Type common = Type.UNKNOWN;
    for (Expression operand : operands) {
      Type type = operand.type();
      if (common.kind() == Kind.UNKNOWN || common.equals(type)) {
        common = type;
      } else if (common.isNumeric() && type.isNumeric()) {
        common = numeric(List.of(new Literal(null, common), operand));
      } else if (common.kind() == type.kind()) {
        common = widest(type);
      } else if (hasDate(common) && hasDate(type)) {
        common = type.kind() == Kind.TIMESTAMP ? type : common;
      } else if (type.kind() != Kind.UNKNOWN) {
        throw mismatch(common, type);
      }
    }
    return common;
  }

  private static HaliteException mismatch(Type left, Type right) {
    String remedy = "CAST one of them.";
    if (hasDate(left) || hasDate(right)) {
      remedy = "CAST one of them; TO_EPOCH_MILLIS(time) gives a time as a number.";
    } else if (left.kind() == Kind.VARCHAR || right.kind() == Kind.VARCHAR) {
      remedy = "Put text in single quotes, or CAST one of them.";
    }
    return SqlState.UNDEFINED_FUNCTION.error(
        "%s and %s do not go together. %s", left, right, remedy);
  }

  /** Casts an expression, unless its values already have the type's Java class. */
  static Expression convert(Expression expression, Type type) {
    if (expression instanceof Literal literal) {
      return literal(literal, type);
    }
    return widest(expression.type()).equals(widest(type))
        ? expression
        : new Call(Operator.CAST, List.of(expression), type);
  }

  static boolean is(Expression expression, Kind kind) {
    return expression.type().kind() == kind;
  }

  static boolean hasDate(Type type) {
    return type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMP;
  }

  static boolean isTime(Type type) {
    return hasDate(type) || type.kind() == Kind.TIME;
  }

  /** Every comparison is bound at each execution, and a stream costs more than its few operands. */
  private static List<Expression> mapped(
      List<Expression> operands, UnaryOperator<Expression> mapper) {
    Expression[] mapped = new Expression[operands.size()];
    for (int i = 0; i < mapped.length; i++) {
      mapped[i] = mapper.apply(operands.get(i));
    }
    return List.of(mapped);
  }
}
