package dev.halite.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  @Test
  void goesOnWhileOnePartAloneGetsFaster() throws IOException {
    AtomicInteger passes = new AtomicInteger();

    WarmUp.untilSteady(
        "work",
        Duration.ofDays(1),
        () -> List.of(5.0, Math.pow(0.9, Math.min(10, passes.incrementAndGet())), 5.0));

    assertThat(passes).hasValue(13);
  }
}
