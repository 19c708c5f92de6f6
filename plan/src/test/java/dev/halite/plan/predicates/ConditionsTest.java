package dev.halite.plan.predicates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.columns.Field;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Input;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.Inputs;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.predicates.Condition.Holds;
import dev.halite.plan.predicates.Condition.Within;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A condition holds for exactly the rows for which evaluating its expression gives TRUE. */
class ConditionsTest {
  private static final Reference INTEGER = new Reference(new Field.Declared(1), Type.BIGINT);
  private static final Reference FLOATING = new Reference(new Field.Declared(2), Type.DOUBLE);
  private static final Reference DECIMAL = new Reference(new Field.Declared(3), Type.decimal(4, 2));
  private static final Reference TEXT = new Reference(new Field.Declared(4), Type.VARCHAR);
  private static final Reference DAY = new Reference(new Field.Declared(5), Type.DATE);
  private static final Reference MOMENT = new Reference(new Field.Declared(6), Type.TIMESTAMP);
  private static final String LAST = Character.toString(Character.MAX_CODE_POINT);

  private static final Map<Reference, List<Object>> VALUES =
      Map.of(
          DAY,
          Arrays.asList(
              null, LocalDate.EPOCH.minusDays(1), LocalDate.EPOCH, LocalDate.EPOCH.plusDays(1)),
          MOMENT,
          Arrays.asList(
              null,
              Instant.EPOCH.minusNanos(1000),
              Instant.EPOCH,
              Instant.EPOCH.plusSeconds(1),
              Instant.EPOCH.plusSeconds(86_400)),
          INTEGER,
          Arrays.asList(null, Long.MIN_VALUE, -1L, 0L, 3L, 4L, (1L << 53) + 1, Long.MAX_VALUE),
          FLOATING,
          Arrays.asList(
              null,
              Double.NEGATIVE_INFINITY,
              -0.01,
              0.0,
              Double.MIN_VALUE,
              0.1,
              3.5,
              0x1p53,
              0x1p53 + 2,
              0x1p63,
              Double.MAX_VALUE,
              Double.POSITIVE_INFINITY,
              Double.NaN),
          DECIMAL,
          decimals(null, "-99.99", "-0.01", "0.00", "0.10", "3.00", "3.50", "99.99"),
          TEXT,
          Arrays.asList(
              null, "", "a", "a%", "ab", "a!", "b", "a\ud7ff", "a\ue000", "a😀", "a" + LAST, LAST));
  private static final List<Object> NUMBERS =
      Stream.of(
              VALUES.get(INTEGER),
              VALUES.get(FLOATING),
              VALUES.get(DECIMAL),
              decimals(
                  "3.505",
                  "-0.001",
                  "99.995",
                  "0.10000000000000000001",
                  "1e-400",
                  "-1e400",
                  "1e400"))
          .flatMap(List::stream)
          .toList();
  private static final List<Operator> COMPARISONS =
      List.of(
          Operator.EQUAL,
          Operator.NOT_EQUAL,
          Operator.LESS,
          Operator.LESS_OR_EQUAL,
          Operator.GREATER,
          Operator.GREATER_OR_EQUAL,
          Operator.IS_DISTINCT);

  private final Random random = new Random(1);
  private final Map<Input, Object> row = new HashMap<>();
  private final Inputs inputs = input -> () -> row.get(input);

  @Test
  void comparesEveryKindOfNumberInTheColumnsOwnType() {
    for (Reference column : List.of(INTEGER, FLOATING, DECIMAL)) {
      for (Operator operator : COMPARISONS) {
        for (Object number : NUMBERS) {
          Expression comparison = call(operator, column, literal(number));
          checkEveryValue(comparison, column);
          checkEveryValue(call(operator, literal(number), column), column);
          if (Conditions.of(comparison) instanceof Within within) {
            within.domain().ranges().stream()
                .flatMap(range -> Stream.of(range.low(), range.high()))
                .forEach(
                    bound -> assertThat(Coercion.toType(bound, column.type())).isEqualTo(bound));
          } else {
            assertThat(Conditions.of(comparison)).isIn(Condition.ALL, Condition.NONE);
          }
        }
      }
    }
  }

  @Test
  void seesThroughACastBetweenDateAndTimestamp() {
    for (Reference column : List.of(DAY, MOMENT)) {
      Reference other = column.equals(DAY) ? MOMENT : DAY;
      Expression cast = new Call(Operator.CAST, List.of(column), other.type());
      for (Operator operator : COMPARISONS) {
        for (Object constant : VALUES.get(other)) {
          Expression comparison = call(operator, cast, literal(constant));
          checkEveryValue(comparison, column);
          assertThat(Conditions.of(comparison)).isNotInstanceOf(Holds.class);
        }
      }
    }
  }

  @Test
  void turnsAPatternsPrefixIntoARange() {
    for (String pattern :
        List.of(
            "",
            "%",
            "a",
            "a%",
            "a%%",
            "a_",
            "a%b",
            "_",
            "a!%",
            "a!!%",
            "a\ud7ff%",
            "a" + LAST + "%",
            LAST + "%")) {
      checkEveryValue(call(Operator.LIKE, TEXT, literal(pattern)), TEXT);
      checkEveryValue(call(Operator.LIKE, TEXT, literal(pattern), literal("!")), TEXT);
      checkEveryValue(call(Operator.STARTS_WITH, TEXT, literal(pattern)), TEXT);
    }
    assertThat(Conditions.of(call(Operator.LIKE, TEXT, literal("ab%"))))
        .isEqualTo(new Within(TEXT, Domain.of(new Range("ab", true, "ac", false))));
  }

  @Test
  void keepsThreeValuedLogicThroughAnyNesting() {
    for (int round = 0; round < 1500; round++) {
      Expression where = expression(3);
      Condition condition = Conditions.of(where);
      BooleanSupplier filter = Filters.compile(condition, inputs, Budget.unlimited());
      ValueReader direct = Evaluator.compile(where, inputs, Budget.unlimited());
      for (int trial = 0; trial < 20; trial++) {
        List.of(INTEGER, FLOATING, DECIMAL)
            .forEach(column -> row.put(column, pick(VALUES.get(column))));
        boolean holds = Boolean.TRUE.equals(direct.read());
        assertThat(filter.getAsBoolean()).as("%s for %s", where, row).isEqualTo(holds);
        assertThat(
                !holds
                    || Conditions.domainOf(condition, INTEGER.field()).contains(row.get(INTEGER)))
            .isTrue();
      }
    }
  }

  private void checkEveryValue(Expression test, Reference column) {
    for (Expression where : List.of(test, call(Operator.NOT, test))) {
      BooleanSupplier filter = Filters.compile(Conditions.of(where), inputs, Budget.unlimited());
      ValueReader direct = Evaluator.compile(where, inputs, Budget.unlimited());
      for (Object value : VALUES.get(column)) {
        row.put(column, value);
        assertThat(filter.getAsBoolean())
            .as("%s for %s", where, value)
            .isEqualTo(Boolean.TRUE.equals(direct.read()));
      }
    }
  }

  private Expression expression(int depth) {
    Reference column = pick(List.of(INTEGER, FLOATING, DECIMAL));
    return switch (random.nextInt(depth == 0 ? 4 : 12)) {
      case 0 -> call(pick(COMPARISONS), column, literal(pick(NUMBERS)));
      case 1 -> call(Operator.IN, column, literal(pick(NUMBERS)), literal(pick(NUMBERS)));
      case 2 -> call(Operator.IS_NULL, column);
      case 3 -> call(pick(COMPARISONS), column, INTEGER);
      case 4, 5 -> call(Operator.NOT, expression(depth - 1));
      case 6, 7, 8 -> call(Operator.AND, expression(depth - 1), expression(depth - 1));
      default -> call(Operator.OR, expression(depth - 1), expression(depth - 1));
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static Expression call(Operator operator, Expression... arguments) {
    return new Call(operator, List.of(arguments), Type.BOOLEAN);
  }

  private static Literal literal(Object value) {
    return new Literal(value, Type.UNKNOWN);
  }

  private static List<Object> decimals(String... texts) {
    return Arrays.stream(texts)
        .<Object>map(text -> text == null ? null : new BigDecimal(text))
        .toList();
  }
}
