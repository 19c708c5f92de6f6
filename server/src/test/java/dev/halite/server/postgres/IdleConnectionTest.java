package dev.halite.server.postgres;

import static dev.halite.server.postgres.RawClient.bind;
import static dev.halite.server.postgres.RawClient.execute;
import static dev.halite.server.postgres.RawClient.message;
import static dev.halite.server.postgres.RawClient.parse;
import static dev.halite.server.postgres.RawClient.query;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.server.process.Lifetime;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.Waiting;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What a silent client may keep, and for how long. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class IdleConnectionTest {
  @AutoClose
  private final TestNode node =
      TestNode.start(
          Unused.name("idle"),
          Map.of("postgres.stall.timeout.ms", "500", "query.max.bytes", "1MB"));

  @BeforeAll
  void createTable() {
    node.sql("CREATE TABLE t (id INT PRIMARY KEY) PARTITIONS 1");
  }

  @Test
  void onlyAClientForWhichRowsOrBytesAreHeldIsDismissed() throws IOException {
    try (RawClient reading = connect(node);
        RawClient failed = connect(node);
        RawClient block = connect(node);
        RawClient batch = connect(node);
        RawClient copy = connect(node);
        RawClient torn = connect(node)) {
      assertThat(reading.exchange(query("BEGIN; SELECT * FROM t"))).endsWith("Z T");
      assertThat(failed.exchange(query("BEGIN; INSERT INTO t VALUES (1); SELECT nothing")))
          .endsWith("Z E");
      assertThat(block.exchange(query("BEGIN; INSERT INTO t VALUES (2)"))).endsWith("Z T");
      batch.send(parse("", "INSERT INTO t VALUES (3)"), bind("", ""), execute("", 0));
      copy.exchange(query("COPY t FROM STDIN"), message('d', "4\n".getBytes(UTF_8)));
      torn.send(Arrays.copyOf(query("SELECT 1"), 8));

      assertThat(block.exchange()).containsExactly("E 25P03");
      assertThat(batch.exchange()).endsWith("E 25P03");
      assertThat(copy.exchange()).containsExactly("E 25P03");
      assertThat(torn.exchange()).containsExactly("E 08P01");
      assertThat(failed.exchange(query("ROLLBACK"))).containsExactly("C ROLLBACK", "Z I");
      assertThat(reading.exchange(query("SELECT * FROM t")))
          .containsExactly("T", "C SELECT 0", "Z T");
    }
  }

  @Test
  void aClientMayLimitItsOwnIdleTransactions() throws IOException {
    try (RawClient outside = connect(node);
        RawClient inside = connect(node)) {
      outside.exchange(query("SET idle_in_transaction_session_timeout = 1"));
      assertThat(inside.exchange(query("SET idle_in_transaction_session_timeout = '50ms'; BEGIN")))
          .endsWith("Z T");

      assertThat(inside.exchange()).containsExactly("E 25P03");
      assertThat(outside.exchange(query("SHOW idle_in_transaction_session_timeout")))
          .contains("D 1ms");
    }
  }

  @Test
  void preparedStatementsKeepALimitedShareOfTheMemory() throws IOException {
    String large = "SELECT '" + "x".repeat(100_000) + "'";
    try (RawClient client = connect(node)) {
      assertThat(
              client.exchange(parse("a", large), parse("", large), parse("b", large), message('S')))
          .containsExactly("1", "1", "E 54000", "Z I");
      assertThat(client.exchange(message('C', 'S', "a"), parse("b", large), message('S')))
          .containsExactly("3", "1", "Z I");
    }
  }

  @Test
  void aThreadStaysWithABusyClientAndLeavesAnIdleOne() throws IOException {
    try (RawClient client = connect(node)) {
      Waiting.patiently()
          .until(
              () -> {
                for (int i = 0; i < 20; i++) {
                  assertThat(client.exchange(query("SELECT " + i))).contains("D " + i);
                }
                return isAnyThreadIn("Linger");
              });
      Waiting.patiently().until(() -> !isAnyThreadIn("JettyChannel"));

      assertThat(client.exchange(query("SELECT 1"))).contains("D 1");
    }
  }

  @Test
  void aStoppingNodeTellsItsIdleClientsWhy() throws IOException {
    try (Lifetime open = new Lifetime()) {
      RawClient idle;
      try (TestNode stopping = TestNode.start(Unused.name("stopping"), Map.of())) {
        idle = open.own(connect(stopping));
      }
      assertThat(idle.exchange()).containsExactly("E 57P01");
    }
  }

  private static RawClient connect(TestNode to) throws IOException {
    return RawClient.loggedIn(to.url().getPort(), "default");
  }

  private static boolean isAnyThreadIn(String listenerClass) {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(
            frame ->
                frame.getClassName().startsWith("dev.halite.postgres.listener." + listenerClass));
  }
}
