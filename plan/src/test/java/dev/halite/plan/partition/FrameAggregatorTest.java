package dev.halite.plan.partition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.limits.Budget;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class FrameAggregatorTest {
  private static final Expression VALUE = new Expression.Slot(0, Type.BIGINT);

  @Test
  void randomFramesEqualAPlainComputation() {
    Map<Aggregate.Kind, Function<List<Long>, @Nullable Object>> models =
        Map.of(
            Aggregate.Kind.COUNT, values -> (long) values.size(),
            Aggregate.Kind.APPROX_COUNT_DISTINCT, values -> values.stream().distinct().count(),
            Aggregate.Kind.SUM, values -> values.stream().reduce(Long::sum).orElse(null),
            Aggregate.Kind.MIN, values -> values.stream().min(Long::compare).orElse(null),
            Aggregate.Kind.MAX, values -> values.stream().max(Long::compare).orElse(null));
    models.forEach(
        (kind, model) -> {
          Random random = new Random(kind.name().hashCode());
          List<@Nullable Object[]> rows = new ArrayList<>();
          for (int i = 0; i < 2000; i++) {
            rows.add(
                new @Nullable Object[] {
                  random.nextInt(4) == 0 ? null : Long.valueOf(random.nextInt(50))
                });
          }
          FrameAggregator frames =
              new FrameAggregator(
                  new Aggregate(kind, VALUE, false, Type.BIGINT), rows, Budget.unlimited());
          for (int from = 0, to = 0;
              Math.max(from, to) <= rows.size();
              from += random.nextInt(3), to += random.nextInt(3)) {
            List<Long> values =
                rows.subList(from, Math.max(from, to)).stream()
                    .map(row -> (Long) row[0])
                    .filter(Objects::nonNull)
                    .toList();
            assertThat(frames.over(from, to))
                .as("%s of %d to %d", kind, from, to)
                .isEqualTo(model.apply(values));
          }
        });
  }

  @Test
  void aWideSlidingFrameTakesLinearWork() {
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (long i = 0; i < 100_000; i++) {
      rows.add(new @Nullable Object[] {i});
    }
    Budget budget = Budget.ofRecord();
    budget.renew(100L * rows.size());
    FrameAggregator frames =
        new FrameAggregator(
            new Aggregate(Aggregate.Kind.MIN, VALUE, false, Type.BIGINT), rows, budget);
    for (int from = 0; from < rows.size(); from++) {
      assertThat(frames.over(from, Math.min(from + 30_000, rows.size()))).isEqualTo((long) from);
    }
  }
}
