package dev.halite.plan.predicates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.columns.Field;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.predicates.Condition.Within;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A bound on a function of a time is a domain of its column, with exactly the rows that evaluation
 * finds.
 */
class TimeBoundsTest {
  private static final Reference MOMENT = new Reference(new Field.Declared(1), Type.TIMESTAMP);
  private static final Reference DAY = new Reference(new Field.Declared(2), Type.DATE);
  private static final Reference MILLIS = new Reference(new Field.Declared(3), Type.BIGINT);
  private static final List<String> UNITS =
      List.of("microsecond", "second", "minute", "hour", "day", "week", "month", "quarter", "year");
  private static final List<Operator> COMPARISONS =
      List.of(
          Operator.EQUAL,
          Operator.NOT_EQUAL,
          Operator.LESS,
          Operator.LESS_OR_EQUAL,
          Operator.GREATER,
          Operator.GREATER_OR_EQUAL);

  private final Random random = new Random(1);

  /**
   * Each moment is a change of the zone's clocks: across midnight, by half an hour, or by a whole
   * day.
   */
  @ParameterizedTest
  @CsvSource({
    "UTC, 1970-01-01T00:00:00Z",
    "Europe/Oslo, 2026-03-29T01:00:00Z",
    "Europe/Oslo, 2026-10-25T01:00:00Z",
    "America/Havana, 2023-11-05T05:00:00Z",
    "America/Sao_Paulo, 2018-11-04T03:00:00Z",
    "America/St_Johns, 2009-11-01T02:31:00Z",
    "Australia/Lord_Howe, 2024-04-06T15:00:00Z",
    "Pacific/Apia, 2011-12-30T10:00:00Z",
    "America/Juneau, 1867-10-19T00:31:13Z"
  })
  void agreesWithEvaluationAroundAChangeOfTheClocks(String zone, Instant change) {
    for (int round = 0; round < 400; round++) {
      Reference column = pick(List.of(MOMENT, MOMENT, DAY, MILLIS));
      Expression time =
          column.equals(MILLIS)
              ? new Call(Operator.FROM_EPOCH_MILLIS, List.of(column), Type.TIMESTAMP)
              : column;
      for (int calls = 1 + random.nextInt(3); calls > 0; calls--) {
        time = function(time, zone, change);
      }
      Object constant =
          random.nextBoolean()
              ? valueOf(time, near(change, column.type()))
              : near(change, time.type());
      Expression where =
          new Call(
              pick(COMPARISONS), List.of(time, new Literal(constant, time.type())), Type.BOOLEAN);
      Condition condition = Conditions.of(where);
      assertThat(condition).matches(each -> each instanceof Within || each.equals(Condition.NONE));
      Domain domain = condition instanceof Within within ? within.domain() : Domain.NONE;
      for (int trial = 0; trial < 60; trial++) {
        Object value = near(change, column.type());
        if (!valueOf(where, value).equals(domain.contains(value))) {
          throw new AssertionError(where + " for " + value + ": " + domain);
        }
      }
    }
  }

  @Test
  void aDayInAZoneIsOneRange() {
    Expression day =
        new Call(
            Operator.DATE_TRUNC, List.of(text("day"), MOMENT, text("Europe/Oslo")), Type.TIMESTAMP);
    Instant start = Instant.parse("2026-10-24T22:00:00Z");
    assertThat(
            Conditions.of(
                new Call(
                    Operator.EQUAL,
                    List.of(day, new Literal(start, Type.TIMESTAMP)),
                    Type.BOOLEAN)))
        .isEqualTo(
            new Within(
                MOMENT,
                Domain.of(new Range(start, true, start.plus(Duration.ofHours(25)), false))));
  }

  private Expression function(Expression time, String zone, Instant change) {
    if (time.type().equals(Type.DATE)) {
      return random.nextBoolean()
          ? new Call(Operator.CAST, List.of(time), Type.TIMESTAMP)
          : new Call(Operator.DATE_TRUNC, List.of(text(pick(UNITS)), time), Type.DATE);
    }
    return switch (random.nextInt(5)) {
      case 0 -> new Call(Operator.CAST, List.of(time), Type.DATE);
      case 1 -> new Call(Operator.DATE_TRUNC, List.of(text(pick(UNITS)), time), time.type());
      case 2 ->
          new Call(
              Operator.DATE_TRUNC, List.of(text(pick(UNITS)), time, text(zone)), Type.TIMESTAMP);
      case 3 -> new Call(Operator.TIMEZONE, List.of(text(zone), time), Type.WALL_CLOCK);
      default ->
          new Call(
              Operator.DATE_BIN,
              List.of(
                  new Literal(Duration.ofMinutes(1 + random.nextInt(200)), Type.INTERVAL),
                  time,
                  new Literal(change.minusSeconds(60L * random.nextInt(9)), Type.TIMESTAMP)),
              time.type());
    };
  }

  /** A value of the type, which is often on or next to the start of a unit. */
  private Object near(Instant change, Type type) {
    if (!type.isInteger() && random.nextInt(30) == 0) {
      return Coercion.toType(pick(List.of("infinity", "-infinity")), type);
    }
    Instant time =
        change
            .plusSeconds(pick(List.of(1L, 60L, 900L, 3600L, 86_400L * 9)) * random.nextInt(-50, 50))
            .plus(pick(List.of(0, 0, 1, -1)), ChronoUnit.MICROS);
    return type.isInteger()
        ? (Object) time.toEpochMilli()
        : type.equals(Type.DATE) ? LocalDate.ofInstant(time, ZoneOffset.UTC) : time;
  }

  private static Object valueOf(Expression expression, Object column) {
    return Evaluator.compile(expression, input -> () -> column, Budget.unlimited()).read();
  }

  private static Literal text(String text) {
    return new Literal(text, Type.VARCHAR);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
