package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static java.util.Map.entry;

import com.google.common.base.Enums;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.TimePart;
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
          entry("SUBSTR", Operator.SUBSTRING),
          entry("INSTR", Operator.STRPOS),
          entry("UNIX_TIMESTAMP", Operator.TO_EPOCH_SECONDS),
          entry("FROM_UNIXTIME", Operator.FROM_EPOCH_SECONDS),
          entry("TO_TIMESTAMP", Operator.FROM_EPOCH_SECONDS),
          entry("JSON_ARRAY_LENGTH", Operator.JSON_LENGTH));

  private static final List<String> OTHER_NAMES =
      List.of("COALESCE", "NULLIF", "GREATEST", "LEAST", "IF", "NOW", "WRITETIME");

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
        List<Expression> pair = Conversions.comparable(arguments);
        Expression first = arguments.get(0).type().isNumeric() ? arguments.get(0) : pair.get(0);
        yield calls.call(Operator.NULLIF, first.type(), first, pair.get(1));
      }
      case "IF", "IIF" -> {
        Signatures.checkCount(name, arguments, 3, 3);
        yield calls.choice(arguments.subList(0, 1), arguments.subList(1, 3));
      }
      case "DATE", "TIME", "TIMESTAMP", "JSON" ->
          calls.cast(Operator.CAST, only(name, arguments), Type.of(Type.Kind.valueOf(name)));
      case "YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND" ->
          extract(TimePart.named(name), only(name, arguments));
      default -> calls.apply(operatorOf(name), arguments);
    };
  }

  Expression extract(TimePart part, Expression time) {
    return calls.apply(Operator.DATE_PART, StatementContext.text(part.name()), time);
  }

  private static Expression only(String name, List<Expression> arguments) {
    Signatures.checkCount(name, arguments, 1, 1);
    return arguments.get(0);
  }

  private Expression oneOf(Operator operator, List<Expression> arguments) {
    Signatures.checkCount(operator.name(), arguments, 1, Integer.MAX_VALUE);
    List<Expression> unified = Conversions.unified(arguments);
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
                Arrays.stream(Aggregate.Kind.values()).map(Enum::name),
                OTHER_NAMES.stream())
            .flatMap(names -> names)
            .toList();
    throw INVALID_QUERY.error(
        "There is no function %s.%s", name, Suggestions.didYouMean(name, known));
  }
}
