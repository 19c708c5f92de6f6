package dev.halite.server.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.halite.testkit.Unused;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HaliteTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @ParameterizedTest
  @ValueSource(strings = {"dev", "serve", "sql", "load", "export", "backup", "restore"})
  void everyCommandHasHelp(String command) {
    assertThat(run(command, "--help")).isZero();
    assertThat(out.toString()).contains("Usage: halite " + command, "Examples:");
  }

  @Test
  void noCommandShowsTheUsage() {
    assertThat(run()).isEqualTo(2);
    assertThat(err.toString()).contains("halite dev --demo");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          serv                                                    | halite serve
          serve                                                   | --bootstrap-servers
          serve --bootstrap-servers k --data-dir d --cluster a.b  | --cluster
          dev --port 70000                                        | a port is a number
          dev --port 9092                                         | must differ
          dev --demo --kafka-only                                 | --demo needs a node
          dev --set memory.max.byte=1GB                           | Did you mean memory.max.bytes?
          dev --set hunter2                                       | KEY=VALUE
          dev --config absent.properties                          | absent.properties
          """)
  void wrongUsageSaysWhatIsWrong(String line, String cause) {
    assertThat(run(Splitter.on(' ').splitToList(line).toArray(String[]::new))).isEqualTo(2);
    assertThat(err.toString()).contains(cause).doesNotContain("hunter2", "\tat ");
  }

  @Test
  void anUnknownSettingInTheFileIsRefused() {
    Path file = Unused.file("# ours\nstandby.replica = 2\n");

    assertThat(run("dev", "--config", file.toString())).isEqualTo(2);
    assertThat(err.toString()).contains("Did you mean standby.replicas?");
  }

  @ParameterizedTest
  @CsvSource({
    "--port,--kafka-port,--registry-port",
    "--kafka-port,--registry-port,--port",
    "--registry-port,--port,--kafka-port"
  })
  void aPortInUseGetsOneLine(String flag, String second, String third) throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = String.valueOf(taken.getLocalPort());

      String folder = "--data-dir=" + Unused.path();
      assertThat(run("dev", folder, flag, port, second, "0", third, "0")).isEqualTo(1);
      assertThat(err.toString()).hasLineCount(1).contains(port, flag);
    }
  }

  private int run(String... arguments) {
    return Halite.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(arguments);
  }
}
