package dev.halite.postgres.dialect;

import static dev.halite.postgres.dialect.Snippets.number;
import static dev.halite.postgres.dialect.Snippets.text;
import static dev.halite.postgres.dialect.Snippets.truth;

import dev.halite.config.errors.SqlState;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.postgres.types.JsonArrays;
import dev.halite.postgres.types.PgType;
import dev.halite.sql.session.SessionCalls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions and operators of arrays, which are JSON arrays that know their elements' type. */
record ArrayFunctions(PgCasts casts, SessionCalls calls) {
  @Nullable Expression bind(Arguments arguments) {
    return switch (arguments.function()) {
      case "STRING_TO_ARRAY", "REGEXP_MATCH", "REGEXP_SPLIT_TO_ARRAY" ->
          calls.cast(
              calls.function(arguments.function(), arguments.values().toArray(Expression[]::new)),
              PgType.TEXT.array().type());
      case "CARDINALITY" -> calls.function("JSON_LENGTH", arguments.only());
      case "ARRAY_LENGTH" -> length(arguments);
      case "ARRAY_LOWER" ->
          position(firstDimension(arguments), calls.function("SIGN", length(arguments)));
      case "ARRAY_UPPER" -> position(firstDimension(arguments), length(arguments));
      case "GENERATE_SUBSCRIPTS" ->
          position(firstDimension(arguments), calls.unnest(arguments.get(0)).ordinal());
      case "_PG_EXPANDARRAY" -> {
        SessionCalls.Element element = calls.unnest(arguments.only());
        yield calls.function(
            "JSON_OBJECT", text("x"), element.value(), text("n"), element.ordinal());
      }
      default -> null;
    };
  }

  static Type arrayOf(Type element) {
    PgType type = PgType.of(element);
    return type.element() == null ? type.array().type() : Type.JSON;
  }

  static Type elementOf(Type array) {
    PgType element = PgType.of(array).element();
    return element == null ? Type.JSON : element.type();
  }

  Expression construct(List<Expression> written) {
    List<Expression> values = calls.unified(written);
    Type element = values.isEmpty() ? Type.VARCHAR : values.get(0).type();
    boolean sameType = values.stream().allMatch(value -> value.type().equals(element));
    return calls.cast(
        calls.function("JSON_ARRAY", values.toArray(Expression[]::new)),
        PgType.of(element.isInteger() && !sameType ? Type.BIGINT : element).array().type());
  }

  Expression orEmpty(Expression array) {
    return calls.cast(
        calls.function("COALESCE", array, new Literal(JsonArrays.of(List.of()), array.type())),
        array.type());
  }

  /** JSON counts from 0 and takes keys, as a {@code jsonb} does. */
  Expression subscript(Expression array, Expression index) {
    calls.expect(index, Type.INT);
    PgType type = PgType.of(array.type());
    if (type.element() == null) {
      return calls.function("JSON_EXTRACT", array, index);
    }
    Expression offset =
        calls.arithmetic(
            Operator.SUBTRACT, calls.cast(index, Type.BIGINT), number(type.isVector() ? 0 : 1));
    Expression element =
        calls.function(
            "JSON_EXTRACT",
            array,
            calls.function("NULLIF", calls.function("GREATEST", offset, number(-1)), number(-1)));
    return calls.cast(element, type.element().type());
  }

  /** A constant array becomes a list, so that keys are looked up and partitions pruned. */
  Expression quantified(Expression value, Operator comparison, boolean all, Expression written) {
    if (!value.type().equals(Type.UNKNOWN)) {
      calls.expect(written, arrayOf(value.type()));
    }
    Expression array =
        written.type().kind() == Type.Kind.JSON
            ? written
            : casts.convert(written, PgType.of(value.type()).array());
    Type element = elementOf(array.type());
    calls.expect(value, element);
    boolean membership = comparison == (all ? Operator.NOT_EQUAL : Operator.EQUAL);
    Expression found;
    if (array instanceof Literal constant) {
      if (!(constant.value() instanceof JsonText json)) {
        return truth(null);
      }
      List<Expression> elements =
          JsonArrays.elementsOf(json, element).stream()
              .<Expression>map(each -> new Literal(each, element))
              .toList();
      if (!membership) {
        List<Expression> terms =
            elements.stream()
                .map(each -> calls.compare(comparison, calls.repeat(value), each))
                .toList();
        return all ? Expressions.and(terms) : Expressions.or(terms);
      }
      found = calls.in(value, elements);
    } else if (membership) {
      Expression hasNull =
          calls.function(
              "JSON_CONTAINS", calls.repeat(array), new Literal(new JsonText("null"), Type.JSON));
      found =
          Expressions.or(
              List.of(
                  calls.function("JSON_CONTAINS", array, value),
                  Expressions.and(List.of(hasNull, truth(null)))));
    } else {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(
          "An array that varies takes only = ANY and <> ALL. Compare with (SELECT UNNEST(array)).");
    }
    return all ? Expressions.not(found) : found;
  }

  /** NULL for an empty array. */
  private Expression length(Arguments arguments) {
    return calls.function(
        "NULLIF", calls.function("JSON_LENGTH", firstDimension(arguments)), number(0));
  }

  /** The subscript of the element with a number from 1. */
  private Expression position(Expression array, Expression ordinal) {
    return calls.cast(
        calls.arithmetic(
            Operator.SUBTRACT, ordinal, number(PgType.of(array.type()).isVector() ? 1 : 0)),
        Type.INT);
  }

  private static Expression firstDimension(Arguments arguments) {
    if (arguments.count(2, 2).constant(1, Type.INT) instanceof Long dimension && dimension != 1) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(
          "An array has one dimension. Give %s the dimension 1.", arguments.function());
    }
    return arguments.get(0);
  }
}
