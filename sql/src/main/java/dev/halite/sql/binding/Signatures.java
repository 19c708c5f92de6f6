package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static dev.halite.sql.binding.Parameter.ANY;
import static dev.halite.sql.binding.Parameter.BINARY;
import static dev.halite.sql.binding.Parameter.INTEGER;
import static dev.halite.sql.binding.Parameter.JSON;
import static dev.halite.sql.binding.Parameter.NUMBER;
import static dev.halite.sql.binding.Parameter.PART;
import static dev.halite.sql.binding.Parameter.PATH;
import static dev.halite.sql.binding.Parameter.TEXT;
import static dev.halite.sql.binding.Parameter.TEXT_OR_BINARY;
import static dev.halite.sql.binding.Parameter.TIME;
import static dev.halite.sql.binding.Parameter.UNIT;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.ExpressionText;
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

  private static @Nullable Signature of(Operator operator) {
    return switch (operator) {
      case LIKE, ILIKE -> gives(Type.BOOLEAN, TEXT).taking(2, 3);
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO -> gives(Conversions::numeric, NUMBER, NUMBER);
      case NEGATE, ABS, CEIL, FLOOR -> gives(Conversions::numeric, NUMBER);
      case ROUND, TRUNCATE -> gives(Conversions::numeric, NUMBER, INTEGER).taking(1, 2);
      case SIGN -> gives(Type.INT, NUMBER);
      case POWER -> gives(Type.DOUBLE, NUMBER, NUMBER);
      case SQRT, EXP, LN, LOG10 -> gives(Type.DOUBLE, NUMBER);

      case CONCATENATE, CONCAT -> gives(Type.VARCHAR, ANY).taking(1, UNLIMITED);
      case CONCAT_WS -> gives(Type.VARCHAR, TEXT, ANY).taking(2, UNLIMITED);
      case LENGTH, OCTET_LENGTH -> gives(Type.INT, TEXT_OR_BINARY);
      case LOWER, UPPER, REVERSE -> gives(Type.VARCHAR, TEXT);
      case TRIM, LTRIM, RTRIM -> gives(Type.VARCHAR, TEXT).taking(1, 2);
      case SUBSTRING -> gives(Type.VARCHAR, TEXT, INTEGER).taking(2, 3);
      case LEFT, RIGHT -> gives(Type.VARCHAR, TEXT, INTEGER);
      case REPLACE -> gives(Type.VARCHAR, TEXT, TEXT, TEXT);
      case STRPOS -> gives(Type.INT, TEXT, TEXT);
      case STARTS_WITH, ENDS_WITH -> gives(Type.BOOLEAN, TEXT, TEXT);
      case SPLIT_PART -> gives(Type.VARCHAR, TEXT, TEXT, INTEGER);
      case LPAD, RPAD -> gives(Type.VARCHAR, TEXT, INTEGER, TEXT).taking(2, 3);
      case HEX -> gives(Type.VARCHAR, TEXT_OR_BINARY);
      case UNHEX, TO_UTF8 -> gives(Type.VARBINARY, TEXT);
      case FROM_UTF8 -> gives(Type.VARCHAR, BINARY);

      case DATE_ADD -> gives(Signatures::shiftedTime, UNIT, INTEGER, TIME);
      case DATE_DIFF -> gives(Type.BIGINT, UNIT, TIME, TIME);
      case DATE_TRUNC -> gives(arguments -> arguments.get(1).type(), UNIT, TIME);
      case DATE_PART -> gives(Type.BIGINT, PART, TIME);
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
    return time.kind() == Type.Kind.DATE && !wholeDays ? Type.TIMESTAMP : time;
  }

  static boolean covers(Operator operator) {
    return of(operator) != null;
  }

  /** Checks and converts the arguments of an operator that this table covers. */
  static Call apply(Operator operator, List<Expression> arguments) {
    Signature signature = of(operator);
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
      String more = most == UNLIMITED ? " or more" : most > least ? " or " + most : "";
      throw INVALID_QUERY.error(
          "%s takes %d%s argument%s, but has %d.",
          function, least, more, most == 1 ? "" : "s", arguments.size());
    }
  }
}
