package dev.halite.sql.binding;

import static java.util.Map.entry;

import com.google.common.base.Enums;
import dev.halite.config.errors.SqlState;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.TimePart;
import dev.halite.sql.relational.WindowFunction;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds a scalar function by its name. */
final class Functions {
  /** Names that other dialects use. */
  private static final Map<String, Operator> SYNONYMS =
      Map.ofEntries(
          entry("MOD", Operator.MODULO),
          entry("CEILING", Operator.CEIL),
          entry("TRUNC", Operator.TRUNCATE),
          entry("POW", Operator.POWER),
          entry("CHAR_LENGTH", Operator.LENGTH),
          entry("CHARACTER_LENGTH", Operator.LENGTH),
          entry("BTRIM", Operator.TRIM),
          entry("SUBSTR", Operator.SUBSTRING),
          entry("INSTR", Operator.STRPOS),
          entry("UNIX_TIMESTAMP", Operator.TO_EPOCH_SECONDS),
          entry("FROM_UNIXTIME", Operator.FROM_EPOCH_SECONDS),
          entry("JSON_BUILD_OBJECT", Operator.JSON_OBJECT),
          entry("JSONB_BUILD_OBJECT", Operator.JSON_OBJECT),
          entry("JSON_BUILD_ARRAY", Operator.JSON_ARRAY),
          entry("JSONB_BUILD_ARRAY", Operator.JSON_ARRAY),
          entry("JSON_TYPEOF", Operator.JSON_TYPE),
          entry("JSONB_TYPEOF", Operator.JSON_TYPE),
          entry("TO_JSONB", Operator.TO_JSON),
          entry("JSONB_ARRAY_LENGTH", Operator.JSON_LENGTH),
          entry("JSON_ARRAY_LENGTH", Operator.JSON_LENGTH));

  private static final List<String> OTHER_NAMES =
      List.of(
          "COALESCE",
          "NULLIF",
          "GREATEST",
          "LEAST",
          "IF",
          "IFNULL",
          "PI",
          "NOW",
          "WRITETIME",
          "HIGHLIGHT");

  private final CallBuilder calls;

  Functions(CallBuilder calls) {
    this.calls = calls;
  }

  /** Builds a call of the function, whose name must be in upper case. */
  Expression apply(String name, List<Expression> arguments) {
    return switch (name) {
      case "COALESCE", "IFNULL" -> oneOf(Operator.COALESCE, arguments);
      case "GREATEST", "LEAST" -> oneOf(Operator.valueOf(name), arguments);
      case "NULLIF" -> {
        Signatures.checkCount(name, arguments, 2, 2);
        List<Expression> pair = Conversions.comparable(calls.alike(arguments));
        Expression first = arguments.get(0).type().isNumeric() ? arguments.get(0) : pair.get(0);
        yield calls.call(Operator.NULLIF, first.type(), first, pair.get(1));
      }
      case "IF", "IIF" -> {
        Signatures.checkCount(name, arguments, 3, 3);
        yield calls.choice(arguments.subList(0, 1), arguments.subList(1, 3));
      }
      case "PI" -> {
        Signatures.checkCount(name, arguments, 0, 0);
        yield new Literal(Math.PI, Type.DOUBLE);
      }
      case "LOG" -> calls.apply(arguments.size() == 1 ? Operator.LOG10 : Operator.LOG, arguments);
      case "TO_TIMESTAMP" ->
          calls.apply(
              arguments.size() == 1 ? Operator.FROM_EPOCH_SECONDS : Operator.TO_TIMESTAMP,
              arguments);
      case "SUBSTRING" ->
          calls.apply(
              takesPattern(arguments) ? Operator.REGEXP_EXTRACT : Operator.SUBSTRING, arguments);
      case "TIMESTAMP" -> calls.cast(Operator.CAST, only(name, arguments), Type.WALL_CLOCK);
      case "DATE", "TIME", "JSON" ->
          calls.cast(Operator.CAST, only(name, arguments), Type.of(Type.Kind.valueOf(name)));
      case "YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND" ->
          extract(TimePart.named(name), only(name, arguments));
      default -> calls.apply(operatorOf(name), arguments);
    };
  }

  Expression extract(TimePart part, Expression time) {
    return calls.apply(Operator.DATE_PART, StatementContext.text(part.name()), time);
  }

  /** A constant text that spells a whole number is a position. */
  private static boolean takesPattern(List<Expression> arguments) {
    return arguments.size() == 2
        && Conversions.is(arguments.get(1), Type.Kind.VARCHAR)
        && !(arguments.get(1) instanceof Literal literal
            && Conversions.tryLiteral(literal, Type.BIGINT).isPresent());
  }

  private static Expression only(String name, List<Expression> arguments) {
    Signatures.checkCount(name, arguments, 1, 1);
    return arguments.get(0);
  }

  private Expression oneOf(Operator operator, List<Expression> arguments) {
    Signatures.checkCount(operator.name(), arguments, 1, Integer.MAX_VALUE);
    List<Expression> unified = Conversions.unified(calls.alike(arguments));
    return calls.call(operator, Conversions.commonType(unified), unified);
  }

  private static Operator operatorOf(String name) {
    Operator operator =
        SYNONYMS.getOrDefault(name, Enums.getIfPresent(Operator.class, name).orNull());
    if (operator != null && Signatures.covers(operator)) {
      return operator;
    }
    List<String> known =
        Stream.of(
                Arrays.stream(Operator.values()).filter(Signatures::covers).map(Enum::name),
                AggregateFunctions.names().stream(),
                SYNONYMS.keySet().stream().sorted(),
                Arrays.stream(WindowFunction.Kind.values())
                    .map(Enum::name)
                    .filter(each -> WindowFunctionBinder.kindOf(each) != null),
                TableFunctions.names().stream().sorted(),
                OTHER_NAMES.stream())
            .flatMap(names -> names)
            .toList();
    String suggestion = Suggestions.didYouMean(name, known);
    throw SqlState.UNDEFINED_FUNCTION.error(
        "There is no function %s.%s",
        name,
        suggestion.isEmpty() ? " The manual's page on functions lists them all." : suggestion);
  }
}
