package dev.halite.server.postgres;

import static dev.halite.server.postgres.RawClient.bind;
import static dev.halite.server.postgres.RawClient.execute;
import static dev.halite.server.postgres.RawClient.message;
import static dev.halite.server.postgres.RawClient.parse;
import static dev.halite.server.postgres.RawClient.query;
import static dev.halite.server.postgres.RawClient.startup;
import static dev.halite.server.postgres.RawClient.untyped;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MessageFlowTest {
  private static final byte[] SYNC = message('S');
  private static final String ENDLESS = "SELECT COUNT(*) FROM GENERATE_SERIES(1, 1000000000000)";

  @AutoClose private final PgDatabase database = new PgDatabase();

  @BeforeAll
  void createTable() {
    database.node.sql(
        "CREATE TABLE "
            + database.name
            + ".t (id INT PRIMARY KEY, note TEXT, at TIMESTAMP, price DECIMAL(8,2)) PARTITIONS 2");
  }

  @Test
  void aQueryMessageRunsItsStatementsUpToTheFirstError() throws IOException {
    try (RawClient client = RawClient.loggedIn(database)) {
      assertThat(client.exchange(query("SELECT ';'; SET TimeZone = 'Asia/Tokyo';; SELECT 2")))
          .containsExactly(
              "T",
              "D ;",
              "C SELECT 1",
              "C SET",
              "T",
              "D 2",
              "C SELECT 1",
              "S TimeZone Asia/Tokyo",
              "Z I");
      assertThat(client.exchange(query("RESET TimeZone; SELECT nothing; SELECT 2")))
          .containsExactly("C RESET", "E 42703", "Z I");
      assertThat(client.exchange(query(" -- nothing"))).containsExactly("I", "Z I");
      assertThat(client.exchange(query("COMMIT"))).containsExactly("N 25P01", "C COMMIT", "Z I");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT * FROM t WHERE id = $2 AND at > $1 LIMIT $3 # [1184, 23, 20]
          SELECT $1, SUBSTR(note, $2), price * $3 FROM t WHERE id = ANY($4) AND $5 # [25, 23, 1700, 1007, 16]
          SELECT COALESCE($1, price), at + $2, $3::uuid FROM t WHERE note IN ($4, $4) # [1700, 1186, 2950, 25]
          INSERT INTO t (id, at) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET price = $3 # [23, 1184, 1700]
          INSERT INTO t (id, at) SELECT $1, $2 # [23, 1184]
          UPDATE t SET at = $1 WHERE id BETWEEN $2 AND $3 # [1184, 23, 23]
          DELETE FROM t WHERE price < $1 # [1700]
          """)
  void describeInfersTheTypesOfParameters(String sql, String oids) throws IOException {
    try (RawClient client = RawClient.loggedIn(database)) {
      assertThat(client.exchange(parse("", sql), message('D', 'S', ""), SYNC))
          .containsExactly("1", "t " + oids, sql.startsWith("SELECT") ? "T" : "n", "Z I");
    }
  }

  @Test
  void describeRunsNothing() throws IOException {
    try (RawClient client = RawClient.loggedIn(database)) {
      assertThat(
              client.exchange(
                  parse("", ENDLESS),
                  parse("drop", "DROP TABLE t"),
                  message('D', 'S', "drop"),
                  SYNC))
          .containsExactly("1", "1", "t []", "n", "Z I");
      assertThat(client.exchange(query("SELECT id FROM t LIMIT 0")))
          .containsExactly("T", "C SELECT 0", "Z I");
    }
  }

  @Test
  void describeRunsNoInspection() throws IOException {
    try (RawClient client = RawClient.loggedIn(database)) {
      assertThat(
              client.exchange(
                  parse("", "SHOW REJECTS FROM t LIMIT 0"), message('D', 'S', ""), SYNC))
          .containsExactly("1", "t []", "T", "Z I");
      assertThat(client.exchange(bind("", ""), execute("", 0), SYNC))
          .containsExactly("2", "E 42000", "Z I");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SHOW DATABASES",
        "SHOW TABLES",
        "SHOW VIEWS",
        "SHOW TOPICS",
        "SHOW CREATE DATABASE \"default\"",
        "SHOW CREATE TABLE t",
        "DESCRIBE t",
        "SHOW INDEXES FROM t",
        "SHOW PARTITIONS FROM t",
        "SHOW SOURCES",
        "SHOW CHANGE TOPICS",
        "SHOW ALTERATIONS",
        "SHOW REJECTS FROM t",
        "SHOW PAUSED RECORDS FROM t",
        "CHECK TABLE t",
        "ADVISE PARTITION KEY (note) ON t",
        "ADVISE PARTITIONS FOR 1000 ROWS",
        "ADVISE PARTITIONS FOR 1000 ROWS ON t"
      })
  void anInspectionIsDescribedWithTheColumnsThatItGives(String sql) throws SQLException {
    try (Connection connection = database.connect("preferQueryMode=simple");
        Statement ran = connection.createStatement();
        Connection extended = database.connect();
        PreparedStatement described = extended.prepareStatement(sql)) {
      assertThat(columnsOf(described.getMetaData()))
          .isEqualTo(columnsOf(ran.executeQuery(sql).getMetaData()));
    }
  }

  @Test
  void aPortalGoesOnWhereItStoppedUntilItsTransactionEnds() throws IOException {
    try (RawClient client = RawClient.loggedIn(database)) {
      assertThat(
              client.exchange(
                  parse("s", "SELECT * FROM GENERATE_SERIES(1, $1::int)"),
                  bind("p", "s", "3"),
                  execute("p", 2),
                  execute("p", 2),
                  execute("p", 2),
                  SYNC))
          .containsExactly("1", "2", "D 1", "D 2", "s", "D 3", "C SELECT 1", "C SELECT 0", "Z I");
      assertThat(client.exchange(execute("p", 0), SYNC)).containsExactly("E 34000", "Z I");
    }
  }

  @Test
  void anErrorDiscardsItsBatchAndSkipsToTheSync() throws IOException {
    try (RawClient client = RawClient.loggedIn(database)) {
      assertThat(
              client.exchange(
                  parse("", "INSERT INTO t (id) VALUES ($1)"),
                  bind("", "", "71"),
                  execute("", 0),
                  bind("", "", "x"),
                  execute("", 0),
                  SYNC))
          .containsExactly("1", "2", "C INSERT 0 1", "E 22P02", "Z I");
      assertThat(client.exchange(query("SELECT COUNT(*) FROM t WHERE id = 71"))).contains("D 0");
    }
  }

  @Test
  void aConnectionHasALimitedNumberOfPreparedStatements() throws IOException {
    try (RawClient client = RawClient.loggedIn(database)) {
      client.send(
          IntStream.rangeClosed(0, 1000).mapToObj(i -> parse("s" + i, "")).toArray(byte[][]::new));
      assertThat(client.exchange(SYNC)).hasSize(1002).endsWith("1", "E 54000", "Z I");
      assertThat(client.exchange(query("DEALLOCATE ALL"))).contains("C DEALLOCATE ALL");
      assertThat(client.exchange(parse("s0", ""), SYNC)).containsExactly("1", "Z I");
    }
  }

  @Test
  void aCancelRequestNeedsTheConnectionsSecret() throws IOException {
    try (RawClient client = RawClient.loggedIn(database)) {
      client.send(query("COPY t FROM STDIN"));
      assertThat(client.next()).isEqualTo("G");
      cancel(client.cancelRequest(1));
      assertThat(client.exchange(message('c'))).containsExactly("C COPY 0", "Z I");

      client.send(parse("", ENDLESS), bind("", ""), message('H'), execute("", 0), SYNC);
      assertThat(List.of(client.next(), client.next())).containsExactly("1", "2");
      cancel(client.cancelRequest(0));
      assertThat(client.exchange()).containsExactly("E 57014", "Z I");
      assertThat(client.exchange(query("SELECT 1"))).contains("D 1");
    }
  }

  @Test
  void aStatementStopsAtItsTimeoutOrWhenItsClientGoes() throws IOException {
    try (RawClient client = RawClient.loggedIn(database)) {
      assertThat(client.exchange(query("SET statement_timeout = 20; " + ENDLESS)))
          .containsExactly("C SET", "E 57014", "Z I");
      client.send(query("SET statement_timeout = '1h'; " + ENDLESS));
      client.endOutput();
      assertThat(client.exchange()).containsExactly("C SET", "E 57014", "Z I");
    }
  }

  @Test
  void aFailedCopyIgnoresTheRestOfItsData() throws IOException {
    try (RawClient client = RawClient.loggedIn(database)) {
      client.exchange(query("COPY t (id) FROM STDIN"));
      assertThat(
              client.exchange(
                  message('d', "81\nx\n".getBytes(UTF_8)),
                  message('d', "82\n".getBytes(UTF_8)),
                  message('c')))
          .containsExactly("E 22P02", "Z I");
      assertThat(client.exchange(query("SELECT COUNT(*) FROM t WHERE id IN (81, 82)")))
          .contains("D 0");
    }
  }

  @Test
  void aNewerMinorVersionIsToldWhichOneIsSpoken() throws IOException {
    try (RawClient client = new RawClient(database.port())) {
      assertThat(
              client.exchange(
                  untyped(RawClient.VERSION + 2, "user", "anyone", "_pq_.new", "on", "")))
          .startsWith("v", "R")
          .endsWith("Z I");
    }
  }

  @Test
  void anOverlongMessageEndsItsConnectionBeforeItIsRead() throws IOException {
    try (RawClient client = RawClient.loggedIn(database);
        RawClient stranger = new RawClient(database.port())) {
      assertThat(client.exchange(new byte[] {'Q', 0x7F, 0, 0, 0})).containsExactly("E 08P01");
      assertThat(stranger.exchange(Ints.toByteArray(10_001))).containsExactly("E 08P01");
    }
  }

  @Test
  void damagedMessagesAffectOnlyTheirConnection() throws IOException {
    List<byte[]> conversation =
        List.of(
            startup(database.name),
            query("BEGIN; SELECT E'a\\n', $$b$$, ARRAY[1]; SHOW TimeZone"),
            message('P', "s", "SELECT $1, $2, $3, $4", (short) 4, 1700, 1007, 1184, 1186),
            message(
                'B',
                "p",
                "s",
                (short) 1,
                (short) 1,
                (short) 4,
                10,
                HexFormat.of().parseHex("00010000000000020007"),
                28,
                1,
                0,
                23,
                1,
                1,
                4,
                7,
                8,
                0,
                0,
                16,
                0,
                0,
                0,
                0,
                (short) 1,
                (short) 1),
            message('D', 'P', "p"),
            execute("p", 1),
            message('C', 'S', "s"),
            SYNC,
            query("COPY t (id, note) FROM STDIN (FORMAT csv)"),
            message('d', "91,\"a\"\n".getBytes(UTF_8)),
            message('c'));
    Random random = new Random(19);
    Set<String> replies = new HashSet<>();
    try (RawClient bystander = RawClient.loggedIn(database)) {
      for (int round = 0; round < Integer.getInteger("halite.test.fuzz", 300); round++) {
        byte[] bytes = Bytes.concat(conversation.toArray(byte[][]::new));
        // The first two bytes choose the protocol.
        for (int changes = round % 4; changes > 0; changes--) {
          bytes[2 + random.nextInt(bytes.length - 2)] =
              (byte) (random.nextBoolean() ? random.nextInt() : random.nextInt(3) - 1);
        }
        try (RawClient client = new RawClient(database.port())) {
          client.send(bytes);
          client.endOutput();
          for (String reply = client.next(); reply != null; reply = client.next()) {
            replies.add(reply);
          }
        }
      }
      assertThat(replies)
          .contains("C COPY 1", "E 08P01", "E 22021", "E 42601")
          .doesNotContain("E XX000");
      assertThat(bystander.exchange(query("SELECT 1"))).contains("D 1");
    }
  }

  /** Returns once the node has closed the request's connection, and so has acted on it. */
  private void cancel(byte[] request) throws IOException {
    try (RawClient canceller = new RawClient(database.port())) {
      assertThat(canceller.exchange(request)).isEmpty();
    }
  }

  private static List<String> columnsOf(ResultSetMetaData columns) throws SQLException {
    List<String> described = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      described.add(columns.getColumnLabel(i) + " " + columns.getColumnType(i));
    }
    return described;
  }
}
