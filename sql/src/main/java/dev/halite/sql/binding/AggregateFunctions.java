package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Aggregate.Kind;
import dev.halite.plan.expressions.Aggregate.Rank;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.SortKey;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds an aggregate by its name, and checks and converts its arguments. Names are in upper case.
 */
final class AggregateFunctions {
  private static final Map<String, Kind> BY_NAME = byName();

  private AggregateFunctions() {}

  private static Map<String, Kind> byName() {
    Map<String, Kind> kinds =
        new TreeMap<>(
            Map.of(
                "STDDEV",
                Kind.STDDEV_SAMP,
                "VARIANCE",
                Kind.VAR_SAMP,
                "EVERY",
                Kind.BOOL_AND,
                "ARRAY_AGG",
                Kind.JSON_AGG,
                "JSONB_AGG",
                Kind.JSON_AGG,
                "JSONB_OBJECT_AGG",
                Kind.JSON_OBJECT_AGG));
    Arrays.stream(Kind.values()).forEach(kind -> kinds.put(kind.name(), kind));
    return Collections.unmodifiableMap(kinds);
  }

  static Set<String> names() {
    return BY_NAME.keySet();
  }

  /** Builds {@code name([DISTINCT] arguments [ORDER BY order])}. */
  static Aggregate apply(
      String name, List<Expression> arguments, boolean distinct, List<SortKey> order) {
    Kind kind = requireNonNull(BY_NAME.get(name));
    if (isOrderedSet(kind)) {
      throw INVALID_QUERY.error("%s needs the values to sort. Write %s.", name, exampleOf(kind));
    }
    int count =
        switch (kind) {
          case MIN_BY, MAX_BY, APPROX_PERCENTILE, STRING_AGG, JSON_OBJECT_AGG -> 2;
          default -> 1;
        };
    Signatures.checkCount(name, arguments, count, count);
    Expression first = arguments.get(0);
    return switch (kind) {
      case COUNT -> new Aggregate(kind, first, distinct, Type.BIGINT);
      case APPROX_COUNT_DISTINCT -> new Aggregate(kind, first, false, Type.BIGINT);
      case MIN, MAX -> new Aggregate(kind, first, false, first.type());
      case BOOL_AND, BOOL_OR ->
          new Aggregate(kind, Conversions.condition(first), false, Type.BOOLEAN);
      case MIN_BY, MAX_BY -> {
        if (!order.isEmpty()) {
          throw INVALID_QUERY.error(
              "%s takes no ORDER BY: its second argument decides. Leave it out.", name);
        }
        yield new Aggregate(kind, arguments, false, List.of(), false, null, null, first.type());
      }
      case APPROX_PERCENTILE ->
          ranked(
              kind,
              Parameter.NUMBER.accept(first, name),
              distinct,
              arguments.get(1),
              false,
              Type.DOUBLE);
      case STRING_AGG, JSON_AGG, JSON_OBJECT_AGG -> listing(name, kind, arguments, distinct, order);
      default -> arithmetic(name, kind, first, distinct);
    };
  }

  /** Builds {@code name(arguments) WITHIN GROUP (ORDER BY key)}. */
  static Aggregate withinGroup(String name, List<Expression> arguments, SortKey key) {
    Kind kind = requireNonNull(BY_NAME.get(name));
    if (!isOrderedSet(kind)) {
      throw INVALID_QUERY.error(
          "%s takes no WITHIN GROUP. Write ORDER BY inside its parentheses, after the arguments.",
          name);
    }
    int count = kind == Kind.MODE ? 0 : 1;
    Signatures.checkCount(name, arguments, count, count);
    Expression value =
        kind == Kind.PERCENTILE_CONT
            ? Parameter.NUMBER_OR_INTERVAL.accept(key.expression(), name)
            : key.expression();
    Type type =
        kind == Kind.PERCENTILE_CONT && !Conversions.is(value, Type.Kind.INTERVAL)
            ? Type.DOUBLE
            : value.type();
    return ranked(
        kind,
        value,
        false,
        count == 0 ? new Literal(0L, Type.BIGINT) : arguments.get(0),
        key.descending(),
        type);
  }

  private static boolean isOrderedSet(Kind kind) {
    return kind == Kind.PERCENTILE_CONT || kind == Kind.PERCENTILE_DISC || kind == Kind.MODE;
  }

  private static String exampleOf(Kind kind) {
    return kind + (kind == Kind.MODE ? "()" : "(0.5)") + " WITHIN GROUP (ORDER BY x)";
  }

  private static Aggregate arithmetic(
      String name, Kind kind, Expression argument, boolean distinct) {
    Expression value =
        (kind == Kind.SUM || kind == Kind.AVG ? Parameter.NUMBER_OR_INTERVAL : Parameter.NUMBER)
            .accept(argument, name);
    Type type = Conversions.summed(List.of(value));
    return new Aggregate(
        kind, value, distinct, kind != Kind.SUM && type.isInteger() ? Type.DOUBLE : type);
  }

  private static Aggregate ranked(
      Kind kind,
      Expression value,
      boolean distinct,
      Expression fraction,
      boolean descending,
      Type type) {
    if (!(Parameter.NUMBER.accept(fraction, kind.name()) instanceof Literal constant)) {
      throw INVALID_QUERY.error(
          "The fraction of %s must be the same for all rows. Give a number from 0 to 1, or a"
              + " parameter.",
          kind);
    }
    double place = constant.value() instanceof Number number ? number.doubleValue() : 0;
    if (!(place >= 0 && place <= 1)) {
      throw ErrorCode.INVALID_VALUE.error(
          "The fraction of %s is %s. Give a number from 0 to 1, such as 0.95.",
          kind, constant.value());
    }
    // The percentile at NULL is NULL, as is that of no values.
    Expression read = constant.value() == null ? new Literal(null, value.type()) : value;
    return new Aggregate(
        kind, List.of(read), distinct, List.of(), false, null, new Rank(place, descending), type);
  }

  private static Aggregate listing(
      String name, Kind kind, List<Expression> arguments, boolean distinct, List<SortKey> order) {
    if (distinct && !order.stream().allMatch(key -> followsFrom(key.expression(), arguments))) {
      throw INVALID_QUERY.error(
          "%s with DISTINCT can only be ordered by its arguments. Change the ORDER BY, or leave"
              + " DISTINCT out.",
          name);
    }
    boolean text = kind == Kind.STRING_AGG;
    List<Expression> values =
        text
            ? arguments.stream().map(argument -> Parameter.TEXT.accept(argument, name)).toList()
            : arguments;
    return new Aggregate(
        kind, values, distinct, order, false, null, null, text ? Type.VARCHAR : Type.JSON);
  }

  /** NULLS FIRST and NULLS LAST add a key that tests for NULL. */
  private static boolean followsFrom(Expression key, List<Expression> arguments) {
    return arguments.contains(key)
        || (key instanceof Expression.Call call
            && call.operator() == Operator.IS_NULL
            && arguments.containsAll(call.arguments()));
  }
}
