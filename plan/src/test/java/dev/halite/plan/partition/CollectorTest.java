package dev.halite.plan.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.limits.Budget;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression.Slot;
import dev.halite.plan.expressions.Inputs;
import dev.halite.plan.expressions.SortKey;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CollectorTest {
  private static final Slot KEY = new Slot(0, Type.BIGINT);
  private static final Slot COLUMN = new Slot(1, Type.BIGINT);

  private final int[] reads = new int[2];
  private Object[] current;
  private final Inputs inputs =
      input ->
          () -> {
            reads[((Slot) input).position()]++;
            return current[((Slot) input).position()];
          };

  @Test
  void readsColumnsOnlyForRowsThatMakeTheCut() {
    Output output =
        new Output.Rows(List.of(COLUMN), List.of(new SortKey(KEY, true)), List.of(9L), 2);
    Collector collector = collector(output, false);
    for (long key : List.of(5L, 9L, 7L, 1L, 10L, 6L, 2L)) {
      assertThat(offer(collector, key, -key)).isTrue();
    }
    assertThat(reads).containsExactly(7, 3);
    assertThat(collector.threshold()).isEqualTo(6L);
    assertThat(Stream.of(7L, 6L, 5L, null).map(collector::mayKeep))
        .containsExactly(true, true, false, false);
    assertThat(collector.result(7).rows()).containsExactly(List.of(7L, -7L), List.of(6L, -6L));
  }

  @Test
  void stopsAnOrderedScanOnceTiesWithItsLastRowHavePassed() {
    List<SortKey> order = List.of(new SortKey(KEY, false), new SortKey(COLUMN, false));
    Collector total = collector(new Output.Rows(List.of(), order, null, 1), true);
    assertThat(offer(total, 1L, 5L)).isFalse();

    Collector partial = collector(new Output.Rows(List.of(), order, null, 1, 1, 1000), true);
    assertThat(List.of(offer(partial, 1L, 5L), offer(partial, 1L, 6L), offer(partial, 1L, 4L)))
        .containsOnly(true);
    assertThat(offer(partial, 2L, 0L)).isFalse();
    assertThat(partial.result(4).rows()).containsExactly(List.of(1L, 4L));
  }

  @Test
  void countsInBulkWhenNothingIsRead() {
    Aggregate count = new Aggregate(Aggregate.Kind.COUNT, null, false, Type.BIGINT);
    Collector collector = collector(new Output.Groups(List.of(), List.of(count)), false);
    assertThat(collector.countsOnly()).isTrue();
    collector.collectCount(41);
    collector.collect();
    assertThat(collector.result(42).rows()).containsExactly(List.of(42L));
  }

  @Test
  void refusesRowsBeyondItsMemory() {
    Collector collector = collector(new Output.Rows(List.of(KEY), List.of(), null, 10), false);
    assertThatThrownBy(() -> offer(collector, "x".repeat(1000)))
        .hasMessageContaining("1,000 bytes");
  }

  @Test
  void overflowsASumOnlyIfItsTotalDoes() {
    List<Object> values = Arrays.asList(Long.MAX_VALUE, Long.MAX_VALUE, -Long.MAX_VALUE, -5L, 3L);
    Random random = new Random(1);
    for (int round = 0; round < 50; round++) {
      Collections.shuffle(values, random);
      assertThat(aggregate(Aggregate.Kind.SUM, Type.BIGINT, values)).isEqualTo(Long.MAX_VALUE - 2);
    }
    assertThatThrownBy(
            () -> aggregate(Aggregate.Kind.SUM, Type.BIGINT, List.of(Long.MAX_VALUE, 1L)))
        .hasMessageContaining("overflows BIGINT");
  }

  @Test
  void compensatesFloatingSumsAcrossPartitions() {
    assertThat(aggregate(Aggregate.Kind.SUM, Type.DOUBLE, List.of(1e17, -1e17, 1.0, 1.0, 1.0)))
        .isEqualTo(3.0);
    assertThat(
            aggregate(Aggregate.Kind.SUM, Type.DOUBLE, List.of(Double.POSITIVE_INFINITY, 1.0, 1.0)))
        .isEqualTo(Double.POSITIVE_INFINITY);
  }

  @Test
  void estimatesDistinctValuesAndIsExactForFew() {
    for (int distinct : List.of(0, 300, 800, 50_000)) {
      List<Long> values = LongStream.range(0, 3L * distinct).map(n -> n / 3).boxed().toList();
      long error = distinct <= 512 ? 0 : distinct / 40;
      assertThat((Long) aggregate(Aggregate.Kind.APPROX_COUNT_DISTINCT, Type.BIGINT, values))
          .isBetween(distinct - error, distinct + error);
    }
  }

  @Test
  void groupsDecimalsByValue() {
    Output output = new Output.Groups(List.of(KEY), List.of());
    Collector collector = collector(output, false);
    Stream.of("1.0", "1.00", "1", "1.01").forEach(text -> offer(collector, new BigDecimal(text)));
    assertThat(collector.result(4).rows()).hasSize(2);
  }

  private Collector collector(Output output, boolean ordered) {
    return Collector.of(output, ordered, upTo(1000), inputs, Budget.unlimited());
  }

  private boolean offer(Collector collector, Object... row) {
    current = row;
    return collector.collect();
  }

  /** Deals the values to two partitions, and merges what they make of them. */
  private Object aggregate(Aggregate.Kind kind, Type type, List<?> values) {
    Aggregate aggregate = new Aggregate(kind, new Slot(0, type), false, type);
    GroupMerger merger = new GroupMerger(List.of(), List.of(aggregate), upTo(1 << 20));
    for (int partition = 0; partition < 2; partition++) {
      Collector collector =
          Collector.of(merger.partialOutput(), false, upTo(1 << 20), inputs, Budget.unlimited());
      for (int i = partition; i < values.size(); i += 2) {
        offer(collector, values.get(i));
      }
      merger.merge(collector.result(0).rows());
    }
    return merger.rows().get(0).get(0);
  }

  private static MemoryReservation upTo(long bytes) {
    return new MemoryReservation(bytes, MemoryAccount.unlimited());
  }
}
