package dev.halite.topology.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class CommitScheduleTest {
  private static final Duration WAIT = Duration.ofMillis(500);

  private long millis;
  private int commits;
  private final CommitSchedule schedule =
      new CommitSchedule(
          Duration.ofMillis(100),
          new Ticker() {
            @Override
            public long read() {
              return Duration.ofMillis(millis).toNanos();
            }
          });

  @Test
  void commitsTheFirstWorkAfterAPauseAtOnce() {
    assertThat(schedule.pollTimeout(WAIT)).isEqualTo(WAIT);
    work(1);
    assertThat(schedule.pollTimeout(WAIT)).isZero();
    assertThat(commitsAt(0, false)).isEqualTo(1);
    assertThat(commitsAt(1000, false)).isEqualTo(1);
  }

  @Test
  void waitsForInputOnlyUntilTheNextCommitIsDue() {
    work(1);
    assertThat(commitsAt(0, false)).isEqualTo(1);
    work(1);
    assertThat(commitsAt(30, false)).isEqualTo(1);
    assertThat(schedule.pollTimeout(WAIT)).isEqualTo(Duration.ofMillis(70));
    assertThat(commitsAt(100, false)).isEqualTo(2);
  }

  @Test
  void commitsLessOftenUntilABacklogEnds() {
    work(1);
    assertThat(commitsAt(0, false)).isEqualTo(1);
    work(1);
    assertThat(commitsAt(399, true)).isEqualTo(1);
    assertThat(commitsAt(400, true)).isEqualTo(2);
    work(1);
    assertThat(commitsAt(500, true)).isEqualTo(2);
    assertThat(commitsAt(501, false)).isEqualTo(3);
  }

  @Test
  void allAwaitedRecordsOfAPollShareOneCommitThatDoesNotWaitForTheInterval() {
    work(1);
    assertThat(commitsAt(0, false)).isEqualTo(1);
    for (int record = 0; record < 10; record++) {
      schedule.commitAtNextPoll();
      work(1);
    }
    assertThat(commits).isEqualTo(1);
    assertThat(schedule.pollTimeout(WAIT)).isZero();
    assertThat(commitsAt(1, true)).isEqualTo(2);
    work(1);
    assertThat(commitsAt(2, false)).isEqualTo(2);
  }

  @Test
  void isIdleOnlyWellAfterTheLastWork() {
    work(0);
    millis = 1000;
    assertThat(schedule.isIdle()).isFalse();
    assertThat(commitsAt(1000, false)).isEqualTo(1);
    assertThat(schedule.isIdle()).isFalse();
    millis = 1500;
    assertThat(schedule.isIdle()).isTrue();
  }

  @Test
  void holdsLittleThatIsUncommitted() {
    work(7 << 20);
    assertThat(commits).isZero();
    work(1 << 20);
    work(7 << 20);
    assertThat(commits).isEqualTo(1);
  }

  private void work(long bytes) {
    schedule.recordWork(bytes, () -> commits++);
  }

  private int commitsAt(long time, boolean hasBacklog) {
    millis = time;
    schedule.commitIfDue(hasBacklog);
    return commits;
  }
}
