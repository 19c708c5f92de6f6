package dev.halite.plan.predicates;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DomainTest {
  private final Random random = new Random(1);

  @Test
  void behavesAsASetOfValues() {
    List<Object> probes = new ArrayList<>(LongStream.range(-1, 20).boxed().toList());
    probes.add(null);
    for (int round = 0; round < 1000; round++) {
      List<Range> ranges = Stream.generate(this::range).limit(random.nextInt(4)).toList();
      Domain left = Domain.of(ranges, random.nextBoolean());
      Domain right = Domain.of(List.of(range(), range()), random.nextBoolean());
      for (Object value : probes) {
        boolean inLeft =
            value == null ? left.nullAllowed() : ranges.stream().anyMatch(r -> r.contains(value));
        assertThat(left.contains(value)).isEqualTo(inLeft);
        assertThat(left.complement().contains(value)).isEqualTo(!inLeft);
        assertThat(Domain.unionOf(List.of(left, right)).contains(value))
            .isEqualTo(inLeft || right.contains(value));
        assertThat(left.intersect(right).contains(value))
            .isEqualTo(inLeft && right.contains(value));
      }

      assertThat(left.complement().complement()).isEqualTo(left);
      assertThat(Domain.unionOf(List.of(left, left.complement()))).isEqualTo(Domain.ALL);
      assertThat(left.intersect(left.complement())).isEqualTo(Domain.NONE);
    }
  }

  /** Bounds are even, so that a value lies between any two. */
  private Range range() {
    Long low = random.nextInt(6) == 0 ? null : 2L * random.nextInt(10);
    Long high = random.nextInt(6) == 0 ? null : 2L * random.nextInt(10);
    return new Range(
        low, low != null && random.nextBoolean(), high, high != null && random.nextBoolean());
  }
}
