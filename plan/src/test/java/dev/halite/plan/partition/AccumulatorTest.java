package dev.halite.plan.partition;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.halite.config.limits.Budget;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Aggregate.Kind;
import dev.halite.plan.expressions.Aggregate.Rank;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Slot;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.SortKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Every aggregate equals a plain computation: over partitions, with a filter, with DISTINCT and in
 * frames.
 */
class AccumulatorTest {
  private static final Slot NUMBER = new Slot(0, Type.BIGINT);
  private static final Slot TEXT = new Slot(1, Type.VARCHAR);
  private static final Slot FLAG = new Slot(2, Type.BOOLEAN);
  private static final Slot WANTED = new Slot(3, Type.BOOLEAN);
  private static final Slot REAL = new Slot(0, Type.DOUBLE);
  private static final Comparator<Row> BY_TEXT =
      Comparator.comparing(Row::text, Comparator.nullsFirst(Comparator.naturalOrder()));
  private static final Comparator<Row> BY_NUMBER =
      Comparator.comparing(Row::number, Comparator.nullsFirst(Comparator.naturalOrder()));

  private final Random random = new Random(1);

  private record Row(Long number, String text, Boolean flag, Boolean wanted) {
    Object[] values() {
      return new Object[] {number, text, flag, wanted};
    }
  }

  @ParameterizedTest
  @EnumSource(Kind.class)
  void partitionsAgreeWithAPlainComputation(Kind kind) {
    for (int round = 0; round < 60; round++) {
      List<Row> rows = rows(round % 10 == 9 ? 900 : random.nextInt(12));
      boolean distinct =
          round % 3 == 0
              && !Set.of(
                      Kind.PERCENTILE_CONT,
                      Kind.PERCENTILE_DISC,
                      Kind.MODE,
                      Kind.MIN_BY,
                      Kind.MAX_BY)
                  .contains(kind);
      Aggregate aggregate = aggregate(kind, distinct);
      List<Object[]> values = rows.stream().map(Row::values).toList();
      assertSame(
          merged(List.of(aggregate), values, 1 << 20).get(0), model(kind, rows, distinct, false));
      assertSame(
          merged(List.of(aggregate.filtered(WANTED)), values, 1 << 20).get(0),
          model(kind, wanted(rows), distinct, false));
    }
  }

  @ParameterizedTest
  @EnumSource(Kind.class)
  void framesAgreeWithAPlainComputation(Kind kind) {
    List<Row> rows = rows(150);
    Aggregate aggregate = aggregate(kind, false).filtered(WANTED);
    List<Object[]> read =
        rows.stream()
            .map(
                row ->
                    aggregate.expressions().stream()
                        .map(
                            each ->
                                Evaluator.compile(
                                        each,
                                        input -> () -> row.values()[((Slot) input).position()],
                                        Budget.unlimited())
                                    .read())
                        .toArray())
            .toList();
    FrameAggregator frames = new FrameAggregator(aggregate, read, Budget.unlimited());
    for (int from = 0, to = 0;
        Math.max(from, to) <= rows.size();
        from += random.nextInt(2), to += random.nextInt(3)) {
      assertSame(
          frames.over(from, to),
          model(kind, wanted(rows.subList(from, Math.max(from, to))), false, true));
    }
  }

  @Test
  void anApproximatePercentileIsWithinOnePercentInAnyOrder() {
    for (DoubleSupplier source :
        List.<DoubleSupplier>of(
            () -> Math.exp(10 * random.nextGaussian()),
            random::nextGaussian,
            () -> 1.7e12 + random.nextInt(100_000))) {
      double[] sorted = DoubleStream.generate(source).limit(20_001).sorted().toArray();
      List<Object[]> rows =
          new ArrayList<>(Arrays.stream(sorted).mapToObj(each -> new Object[] {each}).toList());
      List<Aggregate> percentiles =
          IntStream.rangeClosed(0, 8)
              .mapToObj(i -> ranked(Kind.APPROX_PERCENTILE, REAL, i / 8.0))
              .toList();
      List<Object> found = merged(percentiles, rows, 200_000);
      for (int i = 0; i <= 8; i++) {
        assertThat((Double) found.get(i))
            .isCloseTo(sorted[2500 * i], withinPercentage(i % 8 == 0 ? 0 : 1))
            .isBetween(
                sorted[Math.max(0, 2500 * i - 100)], sorted[Math.min(20_000, 2500 * i + 100)]);
      }
      Collections.shuffle(rows, random);
      assertThat(merged(percentiles, rows, 200_000)).isEqualTo(found);
    }
  }

  @Test
  void percentilesShareTheirValuesAndCountRepeatsOnce() {
    List<Object[]> rows =
        LongStream.range(0, 100_000).mapToObj(i -> new Object[] {i % 1000}).toList();
    List<Aggregate> percentiles =
        DoubleStream.of(0.1, 0.5, 0.9, 0.99)
            .mapToObj(fraction -> ranked(Kind.PERCENTILE_DISC, NUMBER, fraction))
            .toList();
    assertThat(merged(percentiles, rows, 80_000)).containsExactly(99L, 499L, 899L, 989L);
  }

  @ParameterizedTest
  @EnumSource(names = {"PERCENTILE_CONT", "MODE", "STRING_AGG", "JSON_AGG", "JSON_OBJECT_AGG"})
  void valuesThatAreKeptCountAgainstTheQuerysMemory(Kind kind) {
    List<Object[]> rows =
        LongStream.range(0, 5000).mapToObj(i -> new Row(i, "x", true, true).values()).toList();
    assertThatThrownBy(() -> merged(List.of(aggregate(kind, false)), rows, 100_000))
        .hasMessageContaining("100,000 bytes");
  }

  @Test
  void aVarianceSurvivesALargeMean() {
    List<Object[]> whole =
        LongStream.of(0, 1, 2).mapToObj(i -> new Object[] {Long.MAX_VALUE - i}).toList();
    assertThat(
            merged(List.of(new Aggregate(Kind.VAR_SAMP, NUMBER, false, Type.DOUBLE)), whole, 1000))
        .containsExactly(1.0);
    List<Object[]> real =
        DoubleStream.of(4, 7, 13, 16).mapToObj(i -> new Object[] {1e9 + i}).toList();
    assertThat(
            (Double)
                merged(List.of(new Aggregate(Kind.VAR_SAMP, REAL, false, Type.DOUBLE)), real, 1000)
                    .get(0))
        .isCloseTo(30, within(1e-6));
  }

  private static Aggregate aggregate(Kind kind, boolean distinct) {
    Expression comma = new Expression.Literal(",", Type.VARCHAR);
    Expression name = new Expression.Call(Operator.COALESCE, List.of(TEXT, comma), Type.VARCHAR);
    List<SortKey> order = distinct ? List.of() : List.of(new SortKey(NUMBER, true));
    return switch (kind) {
      case BOOL_AND, BOOL_OR -> new Aggregate(kind, FLAG, distinct, Type.BOOLEAN);
      case MIN_BY, MAX_BY ->
          new Aggregate(
              kind, List.of(TEXT, NUMBER), false, List.of(), false, null, null, Type.VARCHAR);
      case STRING_AGG ->
          new Aggregate(
              kind, List.of(TEXT, comma), distinct, order, false, null, null, Type.VARCHAR);
      case JSON_AGG ->
          new Aggregate(kind, List.of(TEXT), distinct, order, false, null, null, Type.JSON);
      case JSON_OBJECT_AGG ->
          new Aggregate(
              kind,
              List.of(name, NUMBER),
              distinct,
              List.of(new SortKey(name, false), new SortKey(NUMBER, false)),
              false,
              null,
              null,
              Type.JSON);
      default ->
          new Aggregate(
              kind,
              List.of(NUMBER),
              distinct,
              List.of(),
              false,
              null,
              new Rank(0.3, false),
              Type.DOUBLE);
    };
  }

  private static Aggregate ranked(Kind kind, Slot value, double fraction) {
    return new Aggregate(
        kind,
        List.of(value),
        false,
        List.of(),
        false,
        null,
        new Rank(fraction, false),
        value.type());
  }

  private static Object model(Kind kind, List<Row> rows, boolean distinct, boolean inRowOrder) {
    LongStream all =
        rows.stream().map(Row::number).filter(Objects::nonNull).mapToLong(each -> each).sorted();
    long[] numbers = (distinct ? all.distinct() : all).toArray();
    Comparator<Row> order =
        distinct
            ? BY_TEXT
            : inRowOrder ? BY_NUMBER.reversed() : BY_NUMBER.reversed().thenComparing(BY_TEXT);
    Stream<String> sorted = rows.stream().sorted(order).map(Row::text);
    List<String> texts = (distinct ? sorted.distinct() : sorted).toList();
    Stream<Row> keyed = rows.stream().filter(row -> row.number() != null);
    Stream<Boolean> flags = rows.stream().map(Row::flag).filter(Objects::nonNull);
    return switch (kind) {
      case COUNT, APPROX_COUNT_DISTINCT ->
          kind == Kind.COUNT ? numbers.length : Arrays.stream(numbers).distinct().count();
      case BOOL_AND -> flags.reduce(Boolean::logicalAnd).orElse(null);
      case BOOL_OR -> flags.reduce(Boolean::logicalOr).orElse(null);
      case MIN_BY -> keyed.min(BY_NUMBER.thenComparing(BY_TEXT)).map(Row::text).orElse(null);
      case MAX_BY ->
          keyed.min(BY_NUMBER.reversed().thenComparing(BY_TEXT)).map(Row::text).orElse(null);
      case STRING_AGG ->
          texts.stream()
              .filter(Objects::nonNull)
              .reduce((left, right) -> left + "," + right)
              .orElse(null);
      case JSON_AGG ->
          rows.isEmpty()
              ? null
              : new JsonText(
                  texts.stream()
                      .map(text -> text == null ? "null" : '"' + text + '"')
                      .collect(joining(",", "[", "]")));
      case JSON_OBJECT_AGG -> {
        Map<String, Long> members = new TreeMap<>();
        rows.stream()
            .sorted(BY_NUMBER)
            .forEachOrdered(
                row -> members.put(row.text() == null ? "," : row.text(), row.number()));
        yield rows.isEmpty()
            ? null
            : new JsonText(
                members.entrySet().stream()
                    .map(each -> '"' + each.getKey() + "\":" + each.getValue())
                    .collect(joining(",", "{", "}")));
      }
      default -> numbers.length == 0 ? null : statistic(kind, numbers);
    };
  }

  private static Number statistic(Kind kind, long[] sorted) {
    int count = sorted.length;
    double mean = Arrays.stream(sorted).average().orElseThrow();
    double squares = Arrays.stream(sorted).mapToDouble(each -> (each - mean) * (each - mean)).sum();
    double place = 0.3 * (count - 1);
    return switch (kind) {
      case SUM -> Arrays.stream(sorted).sum();
      case AVG -> mean;
      case MIN -> sorted[0];
      case MAX -> sorted[count - 1];
      case VAR_POP -> squares / count;
      case STDDEV_POP -> Math.sqrt(squares / count);
      case VAR_SAMP -> count == 1 ? null : squares / (count - 1);
      case STDDEV_SAMP -> count == 1 ? null : Math.sqrt(squares / (count - 1));
      case PERCENTILE_DISC -> sorted[(int) Math.ceil(0.3 * count) - 1];
      case MODE ->
          Arrays.stream(sorted)
              .boxed()
              .min(
                  Comparator.comparing(
                      value -> -Arrays.stream(sorted).filter(each -> each == value).count()))
              .orElseThrow();
      default ->
          sorted[(int) place] * (1 - place % 1) + sorted[(int) Math.ceil(place)] * (place % 1);
    };
  }

  private static void assertSame(Object found, Object expected) {
    if (found instanceof Number number && expected instanceof Number other) {
      assertThat(number.doubleValue()).isCloseTo(other.doubleValue(), within(1e-9));
    } else {
      assertThat(found).isEqualTo(expected);
    }
  }

  private List<Row> rows(int count) {
    return Stream.generate(
            () ->
                new Row(
                    orNull((long) random.nextInt(-5, 25)),
                    orNull("abc".substring(random.nextInt(4))),
                    orNull(random.nextInt(5) > 0),
                    orNull(random.nextInt(4) > 0)))
        .limit(count)
        .toList();
  }

  private <T> T orNull(T value) {
    return random.nextInt(6) == 0 ? null : value;
  }

  private static List<Row> wanted(List<Row> rows) {
    return rows.stream().filter(row -> Boolean.TRUE.equals(row.wanted())).toList();
  }

  /** Deals the rows to three partitions, and merges what they make of them. */
  private static List<Object> merged(
      List<Aggregate> aggregates, List<Object[]> rows, long maxBytes) {
    GroupMerger merger =
        new GroupMerger(
            List.of(), aggregates, new MemoryReservation(maxBytes, MemoryAccount.unlimited()));
    for (int partition = 0; partition < 3; partition++) {
      int[] at = {partition};
      Collector collector =
          Collector.of(
              merger.partialOutput(),
              false,
              new MemoryReservation(maxBytes, MemoryAccount.unlimited()),
              input -> () -> rows.get(at[0])[((Slot) input).position()],
              Budget.unlimited());
      for (; at[0] < rows.size(); at[0] += 3) {
        collector.collect();
      }
      merger.merge(collector.result(0).rows());
    }
    return merger.rows().get(0);
  }
}
