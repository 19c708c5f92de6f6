package dev.halite.stores.search;

import dev.halite.config.columns.Column;
import dev.halite.config.values.Binary;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.Output;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Domain;
import dev.halite.plan.predicates.Range;
import dev.halite.serdes.entries.Entry;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded entries and queries over {@link Goods}. */
record RandomGoods(Random random, Clock clock) {
  private static final List<String> WORDS =
      List.of("red", "reds", "mug", "the", "holiday", "heart", "hearth", "large", "café", "𝒳");

  Object value(Column column) {
    int small = random.nextInt(41) - 20;
    return switch (column.type().kind()) {
      case TIMESTAMP ->
          Instant.ofEpochMilli(clock.millis() + small * 2500L + random.nextInt(3) - 1)
              .plusSeconds(random.nextInt(40) == 0 ? 1_000_000 : 0);
      case VARCHAR ->
          column.equals(Goods.SHOP) ? Goods.shopOf(small + 20) : words(random.nextInt(6));
      case BIGINT ->
          column.equals(Goods.ID)
              ? (long) random.nextInt(3000)
              : random.nextInt(300) == 0
                  ? pick(List.of(Long.MIN_VALUE, Long.MAX_VALUE))
                  : Long.valueOf(small);
      case DOUBLE -> random.nextInt(200) == 0 ? Double.NaN : small / 4.0;
      case DECIMAL -> BigDecimal.valueOf(small * 1234L, column.type().scale());
      case BOOLEAN -> small > 10;
      case DATE -> LocalDate.ofEpochDay(small);
      case TIME -> LocalTime.NOON.plusNanos(small * 1000L);
      case VARBINARY -> new Binary(Arrays.copyOf(new byte[] {(byte) small}, random.nextInt(3)));
      default -> new JsonText("[" + small + "]");
    };
  }

  Entry entry(long id, boolean expiring) {
    List<Object> values = new ArrayList<>();
    long[] expiries = new long[Goods.INDEXED.size()];
    for (Column column : Goods.INDEXED) {
      boolean isKey = column.equals(Goods.SHOP);
      expiries[values.size()] = isKey ? Entry.NEVER : expiry();
      values.add(isKey ? Goods.shopOf(id) : random.nextInt(8) == 0 ? null : value(column));
    }
    return expiring && random.nextBoolean()
        ? new Entry(values, expiries, expiry())
        : new Entry(values, null, Entry.NEVER);
  }

  Condition condition(int depth) {
    return switch (random.nextInt(depth == 0 ? 6 : 9)) {
      case 0 -> new Condition.Matching(match(), random.nextInt(4) == 0);
      case 1 ->
          new Condition.Holds(
              new Expression.Call(
                  Operator.LESS,
                  List.of(Goods.reference(Goods.AMOUNT), Goods.reference(Goods.COLUMNS.get(4))),
                  Type.BOOLEAN));
      case 2 -> Condition.ALL;
      case 3, 4, 5 -> within(pick(Goods.COLUMNS));
      case 6, 7 -> new Condition.AllOf(List.of(condition(depth - 1), condition(depth - 1)));
      default -> new Condition.AnyOf(List.of(condition(depth - 1), condition(depth - 1)));
    };
  }

  Expression.Match match() {
    String search =
        Stream.generate(
                () ->
                    pick(List.of("", "", "", "+", "-"))
                        + pick(
                            List.of(
                                words(1),
                                words(1),
                                '"' + words(2 + random.nextInt(2)) + '"',
                                pick(List.of("hea*", "holiday*", "c*")))))
            .limit(1 + random.nextInt(3))
            .collect(Collectors.joining(" "));
    return Goods.match(search);
  }

  Output.Rows rows() {
    Expression first =
        random.nextInt(4) == 0
            ? new Expression.Score(match())
            : Goods.reference(pick(Goods.COLUMNS));
    return new Output.Rows(
        Goods.COLUMNS.stream().<Expression>map(Goods::reference).toList(),
        List.of(
            new SortKey(first, random.nextInt(3) > 0),
            new SortKey(Goods.reference(Goods.ID), false)),
        null,
        pick(List.of(1, 5, 40, 10_000)));
  }

  Output.Groups groups() {
    List<Expression> keys =
        Stream.<Expression>generate(() -> Goods.reference(pick(Goods.COLUMNS)))
            .limit(random.nextInt(3))
            .toList();
    List<Aggregate> aggregates =
        new ArrayList<>(List.of(new Aggregate(Aggregate.Kind.COUNT, null, false, Type.BIGINT)));
    for (int count = random.nextInt(3); count > 0; count--) {
      Column column = pick(Goods.COLUMNS);
      List<Aggregate.Kind> kinds =
          new ArrayList<>(List.of(Aggregate.Kind.COUNT, Aggregate.Kind.MIN, Aggregate.Kind.MAX));
      if (column.type().isNumeric()) {
        kinds.addAll(
            List.of(
                Aggregate.Kind.AVG,
                column.equals(Goods.AMOUNT) ? Aggregate.Kind.AVG : Aggregate.Kind.SUM));
      }
      Aggregate.Kind kind = pick(kinds);
      Type type =
          kind == Aggregate.Kind.COUNT
              ? Type.BIGINT
              : kind == Aggregate.Kind.AVG ? Type.DOUBLE : column.type();
      aggregates.add(new Aggregate(kind, Goods.reference(column), false, type));
    }
    return new Output.Groups(keys, aggregates);
  }

  private Condition within(Column column) {
    List<Range> ranges = new ArrayList<>();
    for (int count = random.nextInt(4); count > 0; count--) {
      ranges.add(
          random.nextBoolean()
              ? Range.point(value(column))
              : new Range(
                  bound(column), random.nextBoolean(), bound(column), random.nextBoolean()));
    }
    return new Condition.Within(Goods.reference(column), Domain.of(ranges, random.nextInt(3) == 0));
  }

  private Object bound(Column column) {
    return random.nextInt(4) == 0 ? null : value(column);
  }

  private long expiry() {
    return random.nextInt(3) == 0 ? clock.millis() + random.nextInt(20) * 1000L : Entry.NEVER;
  }

  private String words(int count) {
    return Stream.generate(() -> pick(WORDS)).limit(count).collect(Collectors.joining(" "));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
