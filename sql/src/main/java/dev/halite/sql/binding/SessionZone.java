package dev.halite.sql.binding;

import dev.halite.config.errors.SqlState;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.TimePart;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes a session's time zone explicit, so that partitions need not know it. A time without a zone
 * becomes a moment where it meets one, and a moment becomes the zone's time where its calendar
 * matters. In UTC nothing changes.
 */
record SessionZone(
    Supplier<ZoneId> sessionZone, UnaryOperator<Expression> repeat, CallBuilder calls) {
  private static final Literal HAS_OFFSET =
      StatementContext.text("(?i)(z|utc|infinity|:[0-9.]+ ?[+-][0-9:]+)\\s*$");
  private static final Pattern ZONE_FIELD = Pattern.compile("TZ|tz|OF");

  /** For values that are compared, or are alternatives. */
  List<Expression> alike(List<Expression> operands) {
    return isUtc() || operands.stream().noneMatch(SessionZone::isMoment)
        ? operands
        : operands.stream().map(this::moment).toList();
  }

  /** Whether the zone can matter to a value that is converted to this type. */
  boolean affects(Type type) {
    return Conversions.isTime(type) && !isUtc();
  }

  /** The value from which a cast or a write reaches a type. */
  Expression towards(Type type, Expression value) {
    if (!affects(type)) {
      return value;
    }
    return type.equals(Type.TIMESTAMP) ? moment(value) : isMoment(value) ? local(value) : value;
  }

  /** As {@link #towards}, where text that is no time gives NULL. */
  Expression tryTowards(Type type, Expression value) {
    return affects(type) && type.equals(Type.TIMESTAMP)
        ? moment(value, Operator.TRY_CAST)
        : towards(type, value);
  }

  /** Returns the call that depends on the zone, or null if it does not. */
  @Nullable Expression apply(Operator operator, List<Expression> arguments) {
    if (isUtc() || arguments.size() < 2) {
      return null;
    }
    Expression first = arguments.get(0);
    Expression last = arguments.get(arguments.size() - 1);
    if (operator == Operator.DATE_TRUNC && arguments.size() == 2 && isMoment(last)) {
      return calls.apply(operator, first, last, zone());
    } else if (operator == Operator.DATE_PART
        && isMoment(last)
        && !isPart(first, TimePart.EPOCH::equals)) {
      return calls.apply(operator, first, local(last));
    } else if (operator == Operator.DATE_ADD
        && arguments.size() == 3
        && isMoment(last)
        && isPart(first, part -> part.unit().isDateBased())) {
      return moment(calls.apply(operator, first, arguments.get(1), local(last)));
    } else if (operator == Operator.TO_CHAR && arguments.size() == 2 && isMoment(first)) {
      if (namesZone(last)) {
        throw SqlState.FEATURE_NOT_SUPPORTED.error(
            "TO_CHAR writes the fields TZ and OF only in UTC. Leave them out, or SET TimeZone ="
                + " 'UTC'.");
      }
      return calls.apply(operator, local(first), last);
    } else if (operator == Operator.TO_TIMESTAMP && !namesZone(last)) {
      return moment(
          calls.call(Operator.CAST, Type.WALL_CLOCK, Signatures.apply(operator, arguments)));
    }
    return null;
  }

  private Expression moment(Expression value) {
    return moment(value, Operator.CAST);
  }

  private Expression moment(Expression value, Operator cast) {
    boolean text = Conversions.is(value, Type.Kind.VARCHAR);
    if (isMoment(value) || !(text || Conversions.hasDate(value.type()))) {
      return value;
    }
    Expression inZone =
        calls.apply(Operator.TIMEZONE, zone(), calls.call(cast, Type.WALL_CLOCK, value));
    return text
        ? calls.call(
            Operator.CASE,
            Type.TIMESTAMP,
            calls.apply(Operator.REGEXP_LIKE, repeat.apply(value), HAS_OFFSET),
            calls.call(cast, Type.TIMESTAMP, repeat.apply(value)),
            inZone)
        : inZone;
  }

  private Expression local(Expression moment) {
    return calls.apply(Operator.TIMEZONE, zone(), moment);
  }

  private Literal zone() {
    ZoneId zone = sessionZone.get();
    return zone instanceof ZoneOffset offset
        ? new Literal(Duration.ofSeconds(offset.getTotalSeconds()), Type.INTERVAL)
        : StatementContext.text(zone.getId());
  }

  private boolean isUtc() {
    return sessionZone.get().equals(ZoneOffset.UTC);
  }

  private static boolean isMoment(Expression value) {
    return value.type().equals(Type.TIMESTAMP);
  }

  private static boolean isPart(Expression name, Predicate<TimePart> test) {
    return name instanceof Literal literal
        && literal.value() instanceof String text
        && test.test(TimePart.named(text));
  }

  private static boolean namesZone(Expression template) {
    return template instanceof Literal literal
        && literal.value() instanceof String text
        && ZONE_FIELD.matcher(text).find();
  }
}
