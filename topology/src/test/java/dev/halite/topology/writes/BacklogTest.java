package dev.halite.topology.writes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class BacklogTest {
  @Test
  void aPooledTableCountsOnlyItsOwnWritesAndAnotherCountsOffsets() {
    Backlog pooled = new Backlog(true);
    Backlog own = new Backlog(false);
    for (Backlog backlog : List.of(pooled, own)) {
      backlog.add(0, 5, 100);
      backlog.add(0, 900, 20);
      backlog.add(1, 7, 3);
      backlog.removeUpTo(0, 5);
      // A write can be seen applied before its sender has noted it.
      backlog.add(0, 4, 1000);
      assertThat(backlog.bytes()).isEqualTo(23);
    }
    assertThat(pooled.longest()).isEqualTo(1);
    assertThat(own.longest()).isEqualTo(895);
  }
}
