package dev.halite.plan.expressions;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Times;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.templates.NumberTemplate;
import dev.halite.plan.templates.TimeTemplate;
import java.time.Duration;
import java.time.LocalTime;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** TO_CHAR, TO_TIMESTAMP and TO_DATE, which take a value and then a template. */
final class Templates {
  private static final int LONGEST_TEMPLATE = 1000;

  /** The memory and the work for a character of a template, which can be a whole field. */
  private static final long FIELD_COST = 64;

  private Templates() {}

  static StrictFunction function(Call call, Budget budget) {
    Type type = call.arguments().get(0).type();
    if (type.isNumeric()) {
      return withTemplate(
          NumberTemplate::of, (template, value) -> template.format((Number) value), budget);
    } else if (call.operator() == Operator.TO_CHAR) {
      return withTemplate(
          TimeTemplate::of, (template, value) -> format(template, value, type), budget);
    }
    return withTemplate(
        TimeTemplate::of,
        (template, text) ->
            Coercion.toType(
                call.operator() == Operator.TO_DATE
                    ? template.parse((String) text).toLocalDate()
                    : template.parse((String) text).toInstant(),
                call.type()),
        budget);
  }

  private static @Nullable String format(TimeTemplate template, Object value, Type type) {
    if (value instanceof Duration interval) {
      return template.format(interval);
    } else if (value instanceof LocalTime time) {
      return template.format(Times.intervalOf(Times.microsOfDay(time)));
    }
    return Times.isInfinite(value)
        ? null
        : template.format(TimeFunctions.time(value), type.equals(Type.WALL_CLOCK) ? "" : "UTC");
  }

  private static <T> StrictFunction withTemplate(
      Function<String, T> parser, BiFunction<T, Object, @Nullable Object> use, Budget budget) {
    LastValueCache<String, T> templates =
        new LastValueCache<>(parser, text -> FIELD_COST * text.length(), budget);
    return values -> {
      String text = (String) values[1];
      if (text.length() > LONGEST_TEMPLATE) {
        throw ErrorCode.LIMIT_EXCEEDED.error(
            "The template has %,d characters, and the limit is %,d. Join long text to the result"
                + " with ||.",
            text.length(), LONGEST_TEMPLATE);
      }
      budget.spend(FIELD_COST * text.length());
      return use.apply(templates.of(text), values[0]);
    };
  }
}
