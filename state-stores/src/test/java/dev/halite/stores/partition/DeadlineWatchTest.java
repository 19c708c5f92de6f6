package dev.halite.stores.partition;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import dev.halite.config.limits.Deadline;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class DeadlineWatchTest {
  private static final Duration QUICK = Duration.ofNanos(100);
  private static final Duration SLOW = Duration.ofSeconds(1);

  private long nanos;
  private int checks;
  private final DeadlineWatch watch =
      new DeadlineWatch(
          Deadline.after(Duration.ofHours(1), () -> ++checks < 0),
          new Ticker() {
            @Override
            public long read() {
              return nanos;
            }
          });

  @Test
  void everySlowRowIsChecked() {
    assertThat(checksDuring(100, SLOW)).isEqualTo(100);
  }

  @Test
  void quickRowsAreCheckedRarelyUntilTheyTurnSlow() {
    assertThat(checksDuring(6400, QUICK)).isBetween(100, 110);
    assertThat(checksDuring(64, SLOW)).isPositive();
    assertThat(checksDuring(100, SLOW)).isEqualTo(100);
  }

  private int checksDuring(int rows, Duration each) {
    checks = 0;
    for (int row = 0; row < rows; row++) {
      watch.beforeRow();
      nanos += each.toNanos();
    }
    return checks;
  }
}
