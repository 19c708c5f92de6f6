package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static dev.halite.sql.binding.Parameter.ANY;
import static dev.halite.sql.binding.Parameter.BINARY;
import static dev.halite.sql.binding.Parameter.FORMATTED;
import static dev.halite.sql.binding.Parameter.INTEGER;
import static dev.halite.sql.binding.Parameter.INTEGER_OR_FLAGS;
import static dev.halite.sql.binding.Parameter.INTERVAL;
import static dev.halite.sql.binding.Parameter.JSON;
import static dev.halite.sql.binding.Parameter.NUMBER;
import static dev.halite.sql.binding.Parameter.NUMBER_OR_INTERVAL;
import static dev.halite.sql.binding.Parameter.PART;
import static dev.halite.sql.binding.Parameter.PATH;
import static dev.halite.sql.binding.Parameter.PATTERN;
import static dev.halite.sql.binding.Parameter.TEXT;
import static dev.halite.sql.binding.Parameter.TEXT_OR_BINARY;
import static dev.halite.sql.binding.Parameter.TIME;
import static dev.halite.sql.binding.Parameter.TIMESTAMP;
import static dev.halite.sql.binding.Parameter.TIME_OR_INTERVAL;
import static dev.halite.sql.binding.Parameter.UNIT;
import static dev.halite.sql.binding.Parameter.ZONE;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.SqlState;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.plan.expressions.GeoDistance;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.TimePart;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parameters and the result type of each function. */
final class Signatures {
  private static final int UNLIMITED = Integer.MAX_VALUE;

  /** The last parameter stands for all arguments from its position on. */
  private record Signature(
      Function<List<Expression>, Type> result, List<Parameter> parameters, int least, int most) {
    Signature taking(int newLeast, int newMost) {
      return new Signature(result, parameters, newLeast, newMost);
    }
  }

  private Signatures() {}

  private static @Nullable Signature of(Operator operator, int count) {
    return switch (operator) {
      case LIKE, ILIKE -> gives(Type.BOOLEAN, TEXT).taking(2, 3);
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO -> gives(Conversions::numeric, NUMBER, NUMBER);
      case NEGATE -> gives(Conversions::summed, NUMBER_OR_INTERVAL);
      case ABS, CEIL, FLOOR -> gives(Conversions::numeric, NUMBER);
      case ROUND, TRUNCATE -> gives(Conversions::numeric, NUMBER, INTEGER).taking(1, 2);
      case SIGN -> gives(Type.INT, NUMBER);
      case WIDTH_BUCKET -> gives(Type.INT, NUMBER, NUMBER, NUMBER, INTEGER);
      case GEO_DISTANCE -> gives(Signatures::distance, NUMBER, NUMBER, NUMBER, NUMBER);
      case POWER, LOG, ATAN2 -> gives(Type.DOUBLE, NUMBER, NUMBER);
      case SQRT, EXP, LN, LOG10, CBRT, SIN, COS, TAN, ASIN, ACOS, ATAN, RADIANS, DEGREES ->
          gives(Type.DOUBLE, NUMBER);

      case CONCATENATE, CONCAT -> gives(Type.VARCHAR, ANY).taking(1, UNLIMITED);
      case CONCAT_WS -> gives(Type.VARCHAR, TEXT, ANY).taking(2, UNLIMITED);
      case LENGTH, OCTET_LENGTH -> gives(Type.INT, TEXT_OR_BINARY);
      case LOWER, UPPER, REVERSE, INITCAP -> gives(Type.VARCHAR, TEXT);
      case TRIM, LTRIM, RTRIM -> gives(Type.VARCHAR, TEXT).taking(1, 2);
      case SUBSTRING -> gives(Type.VARCHAR, TEXT, INTEGER).taking(2, 3);
      case LEFT, RIGHT, REPEAT -> gives(Type.VARCHAR, TEXT, INTEGER);
      case REPLACE, TRANSLATE -> gives(Type.VARCHAR, TEXT, TEXT, TEXT);
      case STRPOS -> gives(Type.INT, TEXT, TEXT);
      case STARTS_WITH, ENDS_WITH -> gives(Type.BOOLEAN, TEXT, TEXT);
      case SPLIT_PART -> gives(Type.VARCHAR, TEXT, TEXT, INTEGER);
      case LPAD, RPAD -> gives(Type.VARCHAR, TEXT, INTEGER, TEXT).taking(2, 3);
      case ASCII -> gives(Type.INT, TEXT);
      case CHR -> gives(Type.VARCHAR, INTEGER);
      case STRING_TO_ARRAY -> gives(Type.JSON, TEXT, TEXT);
      case ARRAY_TO_STRING -> gives(Type.VARCHAR, JSON, TEXT).taking(2, 3);
      case REGEXP_LIKE -> gives(Type.BOOLEAN, TEXT, PATTERN, TEXT).taking(2, 3);
      case REGEXP_COUNT -> gives(Type.INT, TEXT, PATTERN, INTEGER, TEXT).taking(2, 4);
      case REGEXP_INSTR ->
          gives(Type.INT, TEXT, PATTERN, INTEGER, INTEGER, INTEGER, TEXT, INTEGER).taking(2, 7);
      case REGEXP_SUBSTR ->
          gives(Type.VARCHAR, TEXT, PATTERN, INTEGER, INTEGER, TEXT, INTEGER).taking(2, 6);
      case REGEXP_EXTRACT -> gives(Type.VARCHAR, TEXT, PATTERN);
      case REGEXP_MATCH, REGEXP_SPLIT_TO_ARRAY ->
          gives(Type.JSON, TEXT, PATTERN, TEXT).taking(2, 3);
      case REGEXP_REPLACE ->
          gives(
                  Signatures::replacedText,
                  TEXT,
                  PATTERN,
                  TEXT,
                  INTEGER_OR_FLAGS,
                  INTEGER_OR_FLAGS,
                  TEXT)
              .taking(3, 6);
      case HEX, MD5 -> gives(Type.VARCHAR, TEXT_OR_BINARY);
      case UNHEX, TO_UTF8 -> gives(Type.VARBINARY, TEXT);
      case FROM_UTF8 -> gives(Type.VARCHAR, BINARY);

      case DATE_ADD -> gives(Signatures::shiftedTime, UNIT, INTEGER, TIME);
      case DATE_DIFF -> gives(Type.BIGINT, UNIT, TIME, TIME);
      case DATE_TRUNC ->
          count == 3
              ? gives(Type.TIMESTAMP, UNIT, TIMESTAMP, ZONE)
              : gives(arguments -> arguments.get(1).type(), UNIT, TIME).taking(2, 3);
      case DATE_PART -> gives(Signatures::extractedPart, PART, TIME_OR_INTERVAL);
      case DATE_BIN -> gives(arguments -> arguments.get(1).type(), INTERVAL, TIMESTAMP, TIMESTAMP);
      case TIMEZONE -> gives(Signatures::timeAtZone, ZONE, TIME);
      case MAKE_DATE -> gives(Type.DATE, INTEGER, INTEGER, INTEGER);
      case MAKE_TIMESTAMP ->
          gives(Type.WALL_CLOCK, INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, NUMBER);
      case TO_CHAR -> gives(Type.VARCHAR, FORMATTED, TEXT);
      case TO_TIMESTAMP -> gives(Type.TIMESTAMP, TEXT, TEXT).taking(1, 2);
      case TO_DATE -> gives(Type.DATE, TEXT, TEXT);
      case TO_EPOCH_MILLIS, TO_EPOCH_SECONDS -> gives(Type.BIGINT, TIME);
      case FROM_EPOCH_MILLIS, FROM_EPOCH_SECONDS -> gives(Type.TIMESTAMP, NUMBER);

      case JSON_EXTRACT -> gives(Type.JSON, JSON, PATH);
      case JSON_VALUE -> gives(Type.VARCHAR, JSON, PATH);
      case JSON_TYPE -> gives(Type.VARCHAR, JSON);
      case JSON_LENGTH -> gives(Type.INT, JSON);
      case JSON_KEYS -> gives(Type.JSON, JSON);
      case JSON_CONTAINS -> gives(Type.BOOLEAN, JSON, ANY);
      case JSON_OBJECT, JSON_ARRAY -> gives(Type.JSON, ANY).taking(0, UNLIMITED);
      case TO_JSON -> gives(Type.JSON, ANY);
      default -> null;
    };
  }

  private static Signature gives(Type result, Parameter... parameters) {
    return gives(arguments -> result, parameters);
  }

  private static Signature gives(Function<List<Expression>, Type> result, Parameter... parameters) {
    return new Signature(result, List.of(parameters), parameters.length, parameters.length);
  }

  /** A DATE that is shifted by whole days is still a DATE. */
  private static Type shiftedTime(List<Expression> arguments) {
    Type time = arguments.get(2).type();
    boolean wholeDays =
        arguments.get(0) instanceof Literal unit
            && unit.value() instanceof String name
            && TimePart.named(name).unit().isDateBased();
    return time.kind() == Type.Kind.DATE && !wholeDays ? Type.WALL_CLOCK : time;
  }

  /** Only the EPOCH of an interval has a fraction. */
  private static Type extractedPart(List<Expression> arguments) {
    if (!arguments.get(1).type().equals(Type.INTERVAL)) {
      return Type.BIGINT;
    } else if (arguments.get(0) instanceof Literal part) {
      return part.value() instanceof String name && TimePart.named(name) == TimePart.EPOCH
          ? Type.ANY_DECIMAL
          : Type.BIGINT;
    }
    throw INVALID_QUERY.error("DATE_PART of an interval takes a constant part, such as 'epoch'.");
  }

  /**
   * A row with a wrong coordinate has no distance, but a wrong constant is a mistake in the
   * statement.
   */
  private static Type distance(List<Expression> coordinates) {
    for (int at = 0; at < coordinates.size(); at++) {
      int limit = at % 2 == 0 ? GeoDistance.MAX_LATITUDE : GeoDistance.MAX_LONGITUDE;
      if (coordinates.get(at) instanceof Literal literal
          && literal.value() instanceof Number degrees
          && !GeoDistance.isWithin(degrees, limit)) {
        throw ErrorCode.INVALID_VALUE.error(
            "Argument %d of GEO_DISTANCE is %s, but a %s is from -%d to %d. Give each point as its"
                + " latitude and then its longitude, in degrees.",
            at + 1, degrees, at % 2 == 0 ? "latitude" : "longitude", limit, limit);
      }
    }
    return Type.DOUBLE;
  }

  private static Type timeAtZone(List<Expression> arguments) {
    Type time = arguments.get(1).type();
    if (time.kind() == Type.Kind.DATE || time.kind() == Type.Kind.TIME) {
      throw INVALID_QUERY.error(
          "AT TIME ZONE takes a TIMESTAMP, but found %s. For the moment at which a day starts in a"
              + " zone, write day::TIMESTAMP AT TIME ZONE 'Europe/Oslo'.",
          time);
    }
    return time.equals(Type.WALL_CLOCK) ? Type.TIMESTAMP : Type.WALL_CLOCK;
  }

  private static Type replacedText(List<Expression> arguments) {
    if (arguments.stream()
        .limit(arguments.size() - 1)
        .skip(3)
        .anyMatch(argument -> Conversions.is(argument, Type.Kind.VARCHAR))) {
      throw INVALID_QUERY.error(
          "REGEXP_REPLACE takes its flags last, after the start and the occurrence, which are"
              + " numbers.");
    }
    return Type.VARCHAR;
  }

  static boolean covers(Operator operator) {
    return of(operator, 0) != null;
  }

  /** The kind of the argument at a position, in a call with {@code count} of them. */
  static Parameter parameterOf(Operator operator, int count, int position) {
    Signature signature = of(operator, count);
    return signature == null
        ? Parameter.ANY
        : signature.parameters().get(Math.min(position, signature.parameters().size() - 1));
  }

  /** Checks and converts the arguments of an operator that this table covers. */
  static Call apply(Operator operator, List<Expression> arguments) {
    Signature signature = of(operator, arguments.size());
    if (signature == null) {
      throw new IllegalArgumentException(operator.name());
    }
    String name = ExpressionText.symbolOf(operator);
    checkCount(name, arguments, signature.least(), signature.most());
    if (operator == Operator.JSON_OBJECT && arguments.size() % 2 != 0) {
      throw INVALID_QUERY.error("JSON_OBJECT takes a key and a value in turn. Add the last value.");
    }
    List<Parameter> parameters = signature.parameters();
    List<Expression> accepted = new ArrayList<>();
    for (Expression argument : arguments) {
      Parameter parameter = parameters.get(Math.min(accepted.size(), parameters.size() - 1));
      accepted.add(parameter.accept(argument, name));
    }
    return new Call(operator, List.copyOf(accepted), signature.result().apply(accepted));
  }

  static void checkCount(String function, List<?> arguments, int least, int most) {
    if (arguments.size() < least || arguments.size() > most) {
      String more =
          most == UNLIMITED
              ? " or more"
              : most > least ? (most > least + 1 ? " to " : " or ") + most : "";
      throw SqlState.UNDEFINED_FUNCTION.error(
          "%s takes %d%s argument%s, but has %d.",
          function, least, more, most == 1 ? "" : "s", arguments.size());
    }
  }
}
