package dev.halite.server.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.Result;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.server.testing.Forked;
import dev.halite.testkit.Unused;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** {@code halite dev --demo} as a process of its own, from its first start to an orderly stop. */
class DemoTest {
  private final Path dataDir = Unused.path();
  private final int port = Unused.port();
  private final HaliteClient client =
      HaliteClient.builder(URI.create("http://127.0.0.1:" + port)).build();
  private final List<Child> processes = new ArrayList<>();

  @AfterEach
  void killWhatIsLeft() {
    processes.forEach(Child::close);
  }

  @Test
  void itsQueriesWorkAndItCarriesOnAfterAKill() throws Exception {
    Child first = startDemo();
    List<Result> answers =
        Demo.SUGGESTIONS.stream()
            .map(query -> client.sql(SqlRequest.of(query.sql()).fresh()))
            .toList();
    assertThat(answers).allSatisfy(answer -> assertThat(answer.rows()).isNotEmpty());
    assertThat(answers).allSatisfy(answer -> assertThat(answer.warnings()).isEmpty());
    assertThat(answers.subList(0, 4))
        .map(answer -> answer.stats().path("index").asText("table"))
        .containsExactly("table", "by_goods", "by_time", "by_goods");

    client.sql(Demo.CLICKS_TABLE);
    assertThat(client.sql(SqlRequest.of("SELECT page FROM clicks WHERE visit = 1").fresh()).rows())
        .hasSize(4);

    Child rival = launchDemo();
    assertThat(rival.awaitExit()).isEqualTo(1);
    assertThat(rival.output()).hasLineCount(1).contains("in use by another Halite process");

    Child shell =
        launch(
            "-verbose:class",
            "sql",
            "--url",
            "http://127.0.0.1:" + port,
            "-e",
            "UPSERT INTO orders (orderId) VALUES (0)");
    assertThat(shell.awaitExit()).isZero();
    assertThat(shell.output())
        .doesNotContain("org.apache.kafka", "org.rocksdb", "org.eclipse.jetty");

    first.close();
    Child second = startDemo();
    List<Object> counts =
        client.sql(SqlRequest.of("SELECT COUNT(*) FROM orders").fresh()).rows().get(0);
    assertThat((Long) counts.get(0)).isGreaterThan(20_000);
    assertThat(client.sql("SELECT orderId FROM orders WHERE orderId = 0").rows()).hasSize(1);

    second.stop();
    assertThat(dataDir.resolve("kafka/.kafka_cleanshutdown")).exists();
    assertThat(second.output()).doesNotContain("ERROR");
  }

  private Child startDemo() throws IOException {
    Child run = launchDemo();
    run.awaitOutput("EXPLAIN");
    assertThat(run.output()).contains("Halite is ready at http://127.0.0.1:" + port);
    return run;
  }

  private Child launchDemo() throws IOException {
    return launch(
        "-Xmx512m",
        "dev",
        "--demo",
        "--data-dir=" + dataDir,
        "--port=" + port,
        "--kafka-port=0",
        "--registry-port=0");
  }

  private Child launch(String javaOption, String... arguments) throws IOException {
    Child process = Forked.halite(javaOption, arguments);
    processes.add(process);
    return process;
  }
}
