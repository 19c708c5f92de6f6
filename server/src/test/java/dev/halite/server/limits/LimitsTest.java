package dev.halite.server.limits;

import static dev.halite.testkit.Waiting.PATIENCE;
import static dev.halite.testkit.Waiting.awaitAsserted;
import static dev.halite.testkit.Waiting.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.limits.Deadline;
import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Pairs;
import dev.halite.testkit.Unused;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LimitsTest {
  private static final String ROWS = "/v1/tables/t/rows";

  private final String cluster = Unused.name("limits");

  @AutoClose
  private final TestNode node =
      TestNode.start(
          cluster,
          Pairs.of(
              "http.body.max.bytes=1KB",
              "sql.max.bytes=100",
              "write.rows.max=3",
              "query.page.rows.max=2",
              "requests.concurrent.max=1"));

  private final Http http = node.http();

  @BeforeAll
  void createTable() {
    node.sql("CREATE TABLE t (id INT PRIMARY KEY) PARTITIONS 1");
    node.sql("UPSERT INTO t VALUES (1), (2), (3)");
  }

  @Test
  void tooMuchIsRefusedAndWritesNothing() {
    byte[] padded = ("{\"id\": 9}\n" + " ".repeat(1024)).getBytes(UTF_8);

    assertThat(http.send("POST", ROWS, BodyPublishers.ofByteArray(padded)).outcome())
        .isEqualTo("413 LIMIT_EXCEEDED");
    assertThat(
            http.send(
                    "POST",
                    ROWS,
                    BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(padded)))
                .outcome())
        .isEqualTo("413 LIMIT_EXCEEDED");
    assertThat(http.post(ROWS, "{\"id\": 9}\n".repeat(4)).outcome())
        .isEqualTo("413 LIMIT_EXCEEDED");
    assertThat(http.sql("UPSERT INTO t VALUES (9)" + " ".repeat(100)).outcome())
        .isEqualTo("413 LIMIT_EXCEEDED");
    assertThat(node.freshRows("SELECT id FROM t WHERE id = 9")).isEmpty();
  }

  @Test
  void aClientThatSendsEverythingBeforeItReadsStillGetsItsRefusal() throws IOException {
    byte[] body = new byte[32 << 20];
    try (Socket socket =
        startPost("Connection: close\r\nContent-Length: " + body.length + "\r\n\r\n")) {
      socket.getOutputStream().write(body);

      assertThat(socket.getInputStream()).asString(UTF_8).startsWith("HTTP/1.1 413");
    }
  }

  @Test
  void aPageIsCappedAndTheCursorLeadsToTheRest() {
    assertThat(http.sql("SELECT id FROM t").json().get("rows")).hasSize(2);
    assertThat(node.sql("SELECT id FROM t").rows())
        .containsExactlyInAnyOrder(List.of(1L), List.of(2L), List.of(3L));
  }

  @Test
  void aFullNodeRefusesUsersButStillAnswersOperatorsAndPeers() throws IOException {
    try (Socket stalled = startPost("Content-Length: 99\r\n\r\n{\"id\": 8}\n")) {
      patiently().until(() -> http.get("/metrics").body().contains("halite_requests_running 1"));

      assertThat(http.sql("SELECT 1").outcome()).isEqualTo("429 OVERLOADED");
      assertThat(http.sql("SELECT 1").headers().firstValue("Retry-After")).hasValue("1");
      assertThat(http.get("/health/ready").outcome()).isEqualTo("200");
      assertThat(http.get("/cloudant/_session").status())
          .as("a login takes no place")
          .isEqualTo(200);
      assertThat(http.post("/internal/peer", "").outcome()).isEqualTo("403 FORBIDDEN");
    }

    patiently().until(() -> http.sql("SELECT 1").status() == 200);
    assertThat(node.freshRows("SELECT id FROM t WHERE id = 8"))
        .as("a body that was cut short")
        .isEmpty();
  }

  @Test
  void metricsShowEachPipelineAndTheMemoryBudget() {
    awaitAsserted(
        () ->
            assertThat(http.get("/metrics").body())
                .contains(
                    "halite_pipeline_active_partitions{database=\"default\",name=\"t\",stage=\"table\",table=\"t\"}"
                        + " 1",
                    "halite_pipeline_lag_records{",
                    "halite_pipeline_delay_seconds{",
                    "halite_memory_used_bytes{use=\"rocksdb\"}"));
  }

  @Test
  void memoryIsSharedAndOneLargeRequestCanRunAlone() {
    AdmissionControl admission = new AdmissionControl(10, 1 << 20);
    try (AdmissionControl.Ticket large = admission.admit();
        AdmissionControl.Ticket other = admission.admit()) {
      large.reserve(2 << 20);
      assertThatThrownBy(() -> large.reserve(1)).hasMessageContaining("more than the 2 MB");
      other.reserve(1000);
      assertThatThrownBy(() -> other.reserve(1 << 20)).hasMessageContaining("Nothing was done");
    }
    assertThat(admission.reservedBytes()).isZero();
  }

  @Test
  void aStepGivesBackWhatTheOneBeforeItHeld() {
    AdmissionControl admission = new AdmissionControl(10, 10 << 20);
    try (AdmissionControl.Ticket ticket = admission.admit()) {
      Deadline request = Deadline.after(PATIENCE).with(ticket.memory());
      for (int pages = 0; pages < 5; pages++) {
        Deadline page = request.nextStep();
        page.memory().claim(1 << 20);
        for (int rounds = 0; rounds < 5; rounds++) {
          page.nextStep().memory().claim(1 << 20);
        }
      }
      assertThat(admission.reservedBytes()).isBetween(1L << 20, 2L << 20);
    }
    assertThat(admission.reservedBytes()).isZero();
  }

  @Test
  void aSourceCannotReadTheClustersOwnTopics() {
    assertThat(
            http.sql("CREATE SOURCE s ON t WITH (KAFKA_TOPIC = '" + cluster + ".catalog')").body())
        .contains("one of Halite's own");
  }

  /** Sends the first two lines of a write of rows, and then some more text. */
  private Socket startPost(String more) throws IOException {
    Socket socket = new Socket(node.url().getHost(), node.url().getPort());
    String start = "POST " + ROWS + " HTTP/1.1\r\nHost: localhost\r\n" + more;
    socket.getOutputStream().write(start.getBytes(UTF_8));
    return socket;
  }
}
