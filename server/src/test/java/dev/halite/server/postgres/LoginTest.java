package dev.halite.server.postgres;

import static dev.halite.server.postgres.PgDatabase.lines;
import static dev.halite.server.postgres.PgDatabase.refusal;
import static dev.halite.server.postgres.PgDatabase.run;
import static dev.halite.server.postgres.RawClient.startup;
import static dev.halite.server.postgres.RawClient.untyped;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.settings.Settings;
import dev.halite.postgres.listener.PostgresConnectionFactory;
import dev.halite.postgres.session.Connections;
import dev.halite.postgres.session.NodeServices;
import dev.halite.server.http.HttpServer;
import dev.halite.server.http.RequestObserver;
import dev.halite.server.limits.AdmissionControl;
import dev.halite.server.process.Lifetime;
import dev.halite.server.security.ListenerSecurity;
import dev.halite.server.testing.Certificates;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.Waiting;
import java.io.IOException;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** A node with tokens, TLS and small limits. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LoginTest {
  private static final String ADMIN = "token-for-all-admin";
  private static final String READER = "token-for-shop-read";
  private static final int TLS_REQUEST = 80_877_103;
  private static final int MOST_CONNECTIONS = 4;

  private final Certificates certificates = Certificates.forLoopback();

  @AutoClose
  private final TestNode node =
      TestNode.start(
          Unused.name("pg"),
          Map.of(
              "auth.tokens.file",
              Unused.file(ADMIN + " admin\n" + READER + " read shop\n").toString(),
              "http.tls.keystore",
              certificates.keystore().toString(),
              "http.tls.keystore.password",
              Certificates.PASSWORD,
              "http.tls.ca.file",
              certificates.pem().toString(),
              "postgres.connections.max",
              String.valueOf(MOST_CONNECTIONS),
              "query.max.bytes",
              "1MB"));

  @BeforeAll
  void createTables() throws Exception {

    try (Connection admin = connect("default", ADMIN, "verify-full")) {
      run(
          admin,
          "CREATE DATABASE shop",
          "CREATE TABLE shop.goods (id INT PRIMARY KEY) PARTITIONS 1",
          "CREATE VIEW secret AS SELECT 1 AS pin",
          "CREATE VIEW shop.leak AS SELECT * FROM \"default\".secret");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "shop, token-for-nobody-at-all, verify-full, 28P01",
    "shop, token-for-shop-read, disable, 28000",
    "default, token-for-shop-read, verify-full, 42501",
    "nowhere, token-for-shop-read, verify-full, 42501",
    "nowhere, token-for-all-admin, verify-full, 3D000"
  })
  void aLoginNeedsTlsAndATokenForItsDatabase(
      String database, String token, String tls, String state) {
    assertThatThrownBy(() -> connect(database, token, tls).close())
        .hasFieldOrPropertyWithValue("SQLState", state)
        .hasMessageNotContaining(token);
  }

  @Test
  void aTokenSeesAndDoesOnlyWhatItsRoleAllows() throws SQLException {
    try (Connection reader = connect("shop", READER, "verify-full")) {
      assertThat(lines(reader, "SELECT datname FROM pg_database")).containsExactly("shop");
      assertThat(
              lines(
                  reader,
                  "SELECT table_name, column_name FROM information_schema.columns WHERE"
                      + " table_schema = 'public'"))
          .containsExactly("goods|id");
      assertThat(
              lines(
                  reader,
                  "SELECT has_table_privilege('goods', 'SELECT'), has_table_privilege('goods',"
                      + " 'INSERT')"))
          .containsExactly("t|f");
      for (String sql :
          List.of(
              "INSERT INTO goods VALUES (1)",
              "COPY goods FROM STDIN",
              "DROP TABLE goods",
              "SELECT * FROM leak",
              "COPY \"default\".secret TO STDOUT")) {
        refusal(reader, "42501", sql);
      }
    }
  }

  @Test
  void bytesThatCameBeforeTlsAreNotTakenAsEncrypted() throws IOException {
    try (RawClient client = new RawClient(node.url().getPort())) {
      assertThat(client.exchange(untyped(TLS_REQUEST), startup("shop"))).containsExactly("E 08P01");
    }
  }

  @Test
  void aClientThatNeverLogsInIsDropped() throws IOException {
    Settings settings = Settings.of(Map.of("postgres.login.timeout.ms", "1"));
    NodeServices beforeLogin =
        new NodeServices(
            null, null, null, new AdmissionControl(1, 1), Optional.empty(), null, settings, null);
    int port = Unused.port();
    try (Lifetime open = new Lifetime()) {
      open.own(
          HttpServer.start(
              ListenerSecurity.of(settings),
              port,
              List.of(),
              List.of(),
              List.of(
                  new PostgresConnectionFactory(beforeLogin, new Connections(1), Optional.empty())),
              RequestObserver.NONE));
      RawClient silent = open.own(new RawClient(port));
      silent.send(new byte[3]);
      assertThat(silent.next()).isNull();
    }
  }

  @Test
  void connectionsAreLimitedAndFreedWhenClosed() throws SQLException {
    try (Lifetime open = new Lifetime()) {
      for (int i = 0; i < MOST_CONNECTIONS; i++) {
        Waiting.patiently()
            .ignoreExceptions()
            .until(() -> open.own(connect("shop", READER, "verify-full")) != null);
      }
      assertThatThrownBy(() -> connect("shop", READER, "verify-full").close())
          .hasFieldOrPropertyWithValue("SQLState", "53300");
    }
    Waiting.patiently()
        .ignoreExceptions()
        .untilAsserted(() -> connect("shop", READER, "verify-full").close());
  }

  @Test
  void onlyABlockLimitsTheSizeOfACopy() throws Exception {
    String rows = IntStream.range(0, 8_000).mapToObj(id -> id + "\n").collect(joining());
    try (Connection admin = connect("shop", ADMIN, "verify-full")) {
      CopyManager copy = admin.unwrap(PGConnection.class).getCopyAPI();
      run(admin, "BEGIN");
      assertThatThrownBy(() -> copy.copyIn("COPY goods FROM STDIN", new StringReader(rows)))
          .hasMessageContaining("holds at most 1 MB");
      run(admin, "ROLLBACK");
      assertThatThrownBy(
              () ->
                  copy.copyIn(
                      "COPY goods FROM STDIN", new StringReader(rows + " ".repeat(70_000) + "\n")))
          .hasMessageContaining("line 8001")
          .hasMessageContaining("and that stay: 8000");
      assertThat(lines(admin, "SELECT COUNT(*) FROM goods")).containsExactly("8000");
    }
  }

  private Connection connect(String database, String token, String tls) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:"
            + node.url().getPort()
            + "/"
            + database
            + "?sslmode="
            + tls
            + "&sslrootcert="
            + certificates.pem(),
        "anyone",
        token);
  }
}
