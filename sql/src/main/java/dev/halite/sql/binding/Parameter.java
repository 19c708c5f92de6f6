package dev.halite.sql.binding;

import static dev.halite.sql.binding.Conversions.convert;
import static dev.halite.sql.binding.Conversions.is;

import dev.halite.config.errors.SqlState;
import dev.halite.config.values.Type;
import dev.halite.config.values.Type.Kind;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.JsonPath;
import dev.halite.plan.expressions.RegexOptions;
import dev.halite.plan.expressions.TimePart;
import dev.halite.plan.expressions.TimeZones;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The kind of argument that a function takes in one position. NULL fits every kind, and JSON is
 * converted to the value that it holds.
 */
enum Parameter {
  ANY("a value"),
  NUMBER("a number"),
  INTEGER("a whole number"),
  TEXT("text"),
  BINARY("VARBINARY"),
  TEXT_OR_BINARY("text or VARBINARY"),
  TIME("a TIMESTAMP, a DATE or a TIME"),
  TIMESTAMP("a TIMESTAMP or a DATE"),
  INTERVAL("an INTERVAL"),
  NUMBER_OR_INTERVAL("a number or an INTERVAL"),
  TIME_OR_INTERVAL("a time or an INTERVAL"),
  FORMATTED("a time, an INTERVAL or a number"),
  ZONE("a time zone such as 'Europe/Oslo'"),
  PATTERN("a regular expression as text"),
  INTEGER_OR_FLAGS("a whole number, or flags as text"),
  UNIT("a unit such as 'day'"),
  PART("a part such as 'month'"),
  JSON("JSON"),
  PATH("a path such as '$.name'");

  private final String description;

  Parameter(String description) {
    this.description = description;
  }

  /** The type that a parameter of the statement gets in this position. */
  Type usualType() {
    return switch (this) {
      case NUMBER, NUMBER_OR_INTERVAL -> Type.ANY_DECIMAL;
      case INTEGER -> Type.INT;
      case BINARY -> Type.VARBINARY;
      case TIME, TIMESTAMP, TIME_OR_INTERVAL -> Type.TIMESTAMP;
      case INTERVAL -> Type.INTERVAL;
      case JSON -> Type.JSON;
      default -> Type.UNKNOWN;
    };
  }

  /** Converts an argument for the function, or throws INVALID_QUERY. */
  Expression accept(Expression argument, String function) {
    Expression accepted = is(argument, Kind.UNKNOWN) ? argument : adapt(argument);
    if (accepted == null) {
      throw SqlState.UNDEFINED_FUNCTION.error(
          "%s takes %s here, but found %s. %s",
          function,
          description,
          argument.type(),
          (this == TIME || this == TIMESTAMP || this == TIME_OR_INTERVAL)
                  && argument.type().isNumeric()
              ? "FROM_EPOCH_MILLIS(number) gives a TIMESTAMP."
              : "CAST converts it.");
    }
    return accepted;
  }

  private @Nullable Expression adapt(Expression argument) {
    boolean text = is(argument, Kind.VARCHAR) || is(argument, Kind.JSON);
    return switch (this) {
      case ANY -> argument;
      case NUMBER -> number(argument);
      case INTEGER ->
          argument.type().isInteger() || is(argument, Kind.JSON) || argument instanceof Literal
              ? convert(argument, Type.BIGINT)
              : null;
      case TEXT -> text ? convert(argument, Type.VARCHAR) : null;
      case BINARY -> is(argument, Kind.VARBINARY) ? argument : null;
      case TEXT_OR_BINARY -> text ? TEXT.adapt(argument) : BINARY.adapt(argument);
      case TIME ->
          text
              ? convert(argument, Type.TIMESTAMP)
              : Conversions.isTime(argument.type()) ? argument : null;
      case TIMESTAMP ->
          text || is(argument, Kind.DATE)
              ? convert(argument, Type.TIMESTAMP)
              : is(argument, Kind.TIMESTAMP) ? argument : null;
      case INTERVAL ->
          text || is(argument, Kind.INTERVAL) ? convert(argument, Type.INTERVAL) : null;
      case NUMBER_OR_INTERVAL -> is(argument, Kind.INTERVAL) ? argument : number(argument);
      case TIME_OR_INTERVAL -> is(argument, Kind.INTERVAL) ? argument : TIME.adapt(argument);
      case FORMATTED ->
          is(argument, Kind.JSON)
              ? null
              : argument.type().isNumeric() ? argument : TIME_OR_INTERVAL.adapt(argument);
      case ZONE ->
          is(argument, Kind.INTERVAL)
              ? argument
              : checked(text ? convert(argument, Type.VARCHAR) : argument, TimeZones::of);
      case PATTERN ->
          text ? checked(convert(argument, Type.VARCHAR), RegexOptions.DEFAULT::compile) : null;
      case INTEGER_OR_FLAGS -> is(argument, Kind.VARCHAR) ? argument : INTEGER.adapt(argument);
      case UNIT -> checked(argument, name -> TimePart.named(name).unit());
      case PART -> checked(argument, TimePart::named);
      case JSON -> text ? convert(argument, Type.JSON) : null;
      case PATH -> argument.type().isInteger() ? argument : checked(argument, JsonPath::parse);
    };
  }

  private static @Nullable Expression number(Expression argument) {
    if (argument instanceof Literal literal && is(literal, Kind.VARCHAR)) {
      return Conversions.number(literal);
    } else if (is(argument, Kind.JSON)) {
      return convert(argument, Type.ANY_DECIMAL);
    }
    return argument.type().isNumeric() ? argument : null;
  }

  /** Accepts text. A constant is checked here, so that it fails before the first row is read. */
  private static @Nullable Expression checked(Expression argument, Consumer<String> check) {
    if (argument instanceof Literal literal && literal.value() instanceof String text) {
      check.accept(text);
    }
    return is(argument, Kind.VARCHAR) ? argument : null;
  }
}
