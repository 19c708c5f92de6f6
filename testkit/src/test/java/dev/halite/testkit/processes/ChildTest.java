package dev.halite.testkit.processes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ChildTest {
  @TempDir Path folder;

  @Test
  void theLogHoldsBothStreamsUnlessOutputIsRedirected() throws IOException {
    String script = "echo out; echo error >&2";
    assertThat(Child.run(shell(script), log())).isEqualTo("out\nerror\n");
    Path output = folder.resolve("output");
    assertThat(Child.run(shell(script).redirectOutput(output.toFile()), log()))
        .isEqualTo("error\n");
    assertThat(output).hasContent("out");
  }

  @Test
  void aFailureNamesTheLog() throws IOException {
    assertThatThrownBy(() -> Child.run(shell("exit 3"), log())).hasMessageContaining("" + log());
    try (Child child = new Child(shell("exit 0"), log())) {
      assertThatThrownBy(() -> child.awaitOutput("never")).hasMessageContaining("" + log());
    }
  }

  @Test
  void aStopKeepsWhatTheShutdownPrints() throws IOException {
    String script = "trap 'echo down; exit' TERM; echo up; while :; do :; done";
    try (Child child = new Child(shell(script), log())) {
      child.awaitOutput("up");
      child.stop();
      assertThat(child.output()).isEqualTo("up\ndown\n");
    }
  }

  private Path log() {
    return folder.resolve("log");
  }

  private static ProcessBuilder shell(String script) {
    return Commands.program("sh", List.of("-c", script));
  }
}
