package dev.halite.topology.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeenPositionsTest {
  private static final Uuid TOPIC = new Uuid(0, 7);
  private static final SourcePosition.Key KEY = new SourcePosition.Key(9, 2);

  @Test
  void aPositionThatGoesBackIsLostAlsoAfterARestart(@TempDir Path folder) throws IOException {
    SeenPositions before = new SeenPositions(folder.resolve("seen"));
    before.note(KEY, SourcePosition.startingAt(TOPIC, 50));
    before.save();

    SeenPositions seen = new SeenPositions(folder.resolve("seen"));
    seen.note(KEY, SourcePosition.startingAt(TOPIC, 20));
    assertThat(seen.lostBy(9, key -> SourcePosition.startingAt(TOPIC, 20))).containsExactly(2);
    assertThat(seen.lostBy(9, key -> null)).containsExactly(2);
    assertThat(seen.lostBy(9, key -> SourcePosition.startingAt(TOPIC, 50))).isEmpty();
    assertThat(seen.lostBy(9, key -> SourcePosition.startingAt(new Uuid(0, 8), 0)))
        .as("a topic that was made again")
        .isEmpty();
    assertThat(seen.lostBy(10, key -> null)).as("another source").isEmpty();
  }
}
