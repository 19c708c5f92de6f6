package dev.halite.server.postgres;

import static dev.halite.server.postgres.PgDatabase.lines;
import static dev.halite.server.postgres.PgDatabase.refusal;
import static dev.halite.server.postgres.PgDatabase.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.halite.testkit.Unused;
import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.postgresql.util.PSQLException;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class JdbcTest {
  @AutoClose private final PgDatabase database = new PgDatabase();
  @AutoClose private Connection connection;

  @BeforeAll
  void createTables() throws SQLException {
    connection = database.connect();
    run(
        connection,
        "CREATE TABLE orders (store TEXT, id BIGINT, total DECIMAL(8,2), code VARCHAR(5), at"
            + " TIMESTAMP, PRIMARY KEY (store, id)) PARTITIONS 2",
        "CREATE INDEX by_total ON public.orders (total DESC, code)",
        "CREATE VIEW totals AS SELECT store, SUM(total) AS total FROM public.orders GROUP BY"
            + " store");
  }

  @BeforeEach
  void reset() throws SQLException {
    run(connection, "SET TimeZone = 'UTC'");
  }

  @Test
  void valuesComeBackTheSameBeforeAndAfterTheSwitchToBinary() throws SQLException {
    List<Object> values =
        List.of(
            true,
            7,
            Long.MIN_VALUE,
            0.1f,
            1e-300,
            new BigDecimal("-12345.60"),
            new BigDecimal("0.00001"),
            "it's \uD83D\uDE00",
            new byte[] {0, -1},
            LocalDate.of(1999, 12, 31),
            LocalTime.of(9, 15, 0, 1000),
            LocalDateTime.of(2026, 3, 2, 9, 15),
            OffsetDateTime.parse("0001-03-02T09:15:00.5Z"),
            new UUID(1, -1));
    for (Object value : values) {
      try (PreparedStatement statement =
          connection.prepareStatement("SELECT ? AS " + Unused.name("v"))) {
        for (int use = 0; use < 7; use++) {
          statement.setObject(1, value);
          try (ResultSet rows = statement.executeQuery()) {
            assertThat(rows.next()).isTrue();
            assertThat(
                    value instanceof byte[]
                        ? rows.getBytes(1)
                        : rows.getObject(1, value.getClass()))
                .isEqualTo(value);
          }
        }
      }
    }
  }

  @Test
  void aBatchIsWrittenAndReadBackByAFetchSize() throws SQLException {
    try (Connection own = database.connect();
        PreparedStatement insert =
            own.prepareStatement("INSERT INTO orders (store, id, at) VALUES ('batch', ?, ?)");
        PreparedStatement select =
            own.prepareStatement("SELECT id FROM orders WHERE store = 'batch' ORDER BY id")) {
      for (int id = 0; id < 600; id++) {
        insert.setInt(1, id);
        insert.setTimestamp(2, Timestamp.from(Instant.ofEpochSecond(id)));
        insert.addBatch();
      }
      assertThat(insert.executeBatch()).hasSize(600).containsOnly(1);
      own.setAutoCommit(false);
      select.setFetchSize(70);
      assertThat(lines(select.executeQuery()))
          .isEqualTo(IntStream.range(0, 600).mapToObj(String::valueOf).toList());
      assertThat(
              lines(
                  own,
                  "SELECT TO_EPOCH_SECONDS(at) FROM orders WHERE store = ? AND id = ANY(?) ORDER BY"
                      + " 1",
                  "batch",
                  new long[] {5, 3, 900}))
          .containsExactly("3", "5");
    }
  }

  @Test
  void aResultOfSeveralPagesArrivesWhole() throws SQLException {
    assertThat(lines(connection, "SELECT * FROM GENERATE_SERIES(1, ?)", 25_000))
        .isEqualTo(IntStream.rangeClosed(1, 25_000).mapToObj(String::valueOf).toList());
  }

  @Test
  void anErrorHasItsPositionInTheClientsText() {
    String sql =
        "SELECT /* a /* b */ */ E'\\n"
            + "\uD83D\uDE00',\n"
            + " pg_catalog.lower(code), nope FROM public.orders";
    PSQLException error = catchThrowableOfType(PSQLException.class, () -> run(connection, sql));
    assertThat(error.getServerErrorMessage().getPosition())
        .isEqualTo(1 + sql.codePointCount(0, sql.indexOf("nope")));
  }

  @Test
  void aPreparedStatementFollowsANewColumn() throws SQLException {
    run(
        connection,
        "CREATE TABLE growing (id INT PRIMARY KEY) PARTITIONS 1",
        "INSERT INTO growing VALUES (1)");
    for (int use = 0; use < 7; use++) {
      assertThat(lines(connection, "SELECT * FROM growing")).containsExactly("1");
    }
    run(connection, "ALTER TABLE growing ADD note TEXT");
    assertThat(lines(connection, "SELECT * FROM growing")).containsExactly("1|null");
  }

  @Test
  void theTimeZoneAppliesToWritesAndQueriesButNotInsideAView() throws SQLException {
    run(
        connection,
        "SET TIME ZONE 'Asia/Tokyo'",
        "INSERT INTO orders (store, id, at) VALUES ('zone', 1, '2026-03-02 08:00')",
        "CREATE VIEW days AS SELECT DATE(at) AS day FROM orders WHERE store = 'zone'");
    assertThat(
            lines(
                connection,
                "SELECT at, DATE(at), day FROM orders, days WHERE store = 'zone' AND at >="
                    + " '2026-03-02'"))
        .containsExactly("2026-03-02 08:00:00+09|2026-03-02|2026-03-01");
  }

  @Test
  void settingsTakeOnlyWhatIsHonoured() throws SQLException {
    run(connection, "SET halite.fresh = true", "SET statement_timeout TO 120000");
    assertThat(
            lines(
                connection,
                "SELECT current_setting('halite.fresh'), current_setting('statement_timeout')"))
        .containsExactly("on|2min");
    run(connection, "RESET ALL");
    assertThat(lines(connection, "SHOW halite.fresh")).containsExactly("off");
    assertThat(refusal(connection, "42704", "SET halite.frehs = on"))
        .contains("Did you mean halite.fresh?");
    assertThat(refusal(connection, "22023", "SET search_path = sales")).contains("schema public");
    assertThat(refusal(connection, "22023", "SET bytea_output = escape")).contains("Use hex");
    assertThat(refusal(connection, "55P02", "SET server_version = 9"))
        .contains("cannot be changed");
  }

  @Test
  void copyWritesWhatItReads() throws Exception {
    run(
        connection,
        "CREATE TABLE copied (id INT, note TEXT, FAMILY tags (TYPE = VARCHAR)) PARTITIONS 1");
    CopyManager copy = connection.unwrap(PGConnection.class).getCopyAPI();
    String csv = "id,note,tags\n1,\"a,\"\"b\"\"\nc\",\"{\"\"k\"\": \"\"v\"\"}\"\n2,,\n3,\"\",\n";
    assertThat(copy.copyIn("COPY copied FROM STDIN CSV HEADER", new StringReader(csv)))
        .isEqualTo(3);
    StringWriter out = new StringWriter();
    copy.copyOut("COPY (SELECT * FROM copied ORDER BY id) TO STDOUT (FORMAT csv, HEADER)", out);
    assertThat(out).hasToString(csv);
    assertThatThrownBy(
            () -> copy.copyIn("COPY copied (id) FROM STDIN", new StringReader("4\nfive\n")))
        .hasMessageContaining("COPY copied, line 2: Column id: 'five' does not fit INT");
    assertThat(lines(connection, "SELECT COUNT(*) FROM copied")).containsExactly("3");
    assertThat(refusal(connection, "0A000", "COPY copied FROM 'rows.csv'")).contains("\\copy");
  }

  @Test
  void aBrowserFindsTablesColumnsKeysAndIndexes() throws SQLException {
    DatabaseMetaData meta = connection.getMetaData();
    assertThat(lines(meta.getCatalogs())).contains(database.name, "default");
    assertThat(lines(meta.getSchemas(), "TABLE_SCHEM"))
        .containsExactly("information_schema", "pg_catalog", "public");
    assertThat(
            lines(
                meta.getTables(null, "public", "%", new String[] {"TABLE", "VIEW"}),
                "TABLE_NAME",
                "TABLE_TYPE"))
        .contains("orders|TABLE", "totals|VIEW");
    assertThat(
            lines(
                meta.getColumns(null, "public", "orders", "%"),
                "COLUMN_NAME",
                "TYPE_NAME",
                "COLUMN_SIZE",
                "IS_NULLABLE"))
        .containsExactly(
            "store|text|2147483647|NO",
            "id|int8|19|NO",
            "total|numeric|8|YES",
            "code|varchar|5|YES",
            "at|timestamptz|35|YES");
    assertThat(lines(meta.getColumns(null, "public", "totals", "%"), "COLUMN_NAME"))
        .containsExactly("store", "total");
    assertThat(
            lines(
                meta.getPrimaryKeys(null, "public", "orders"), "COLUMN_NAME", "KEY_SEQ", "PK_NAME"))
        .containsExactly("store|1|orders_pkey", "id|2|orders_pkey");
    assertThat(
            lines(
                meta.getIndexInfo(null, "public", "orders", false, true),
                "INDEX_NAME",
                "COLUMN_NAME",
                "ASC_OR_DESC"))
        .containsExactly(
            "orders_pkey|store|A", "orders_pkey|id|A", "by_total|total|D", "by_total|code|A");
    assertThat(lines(meta.getBestRowIdentifier(null, "public", "orders", 0, false), "COLUMN_NAME"))
        .containsExactly("store", "id");
    assertThat(lines(meta.getImportedKeys(null, "public", "orders"))).isEmpty();
    assertThat(lines(meta.getExportedKeys(null, "public", "orders"))).isEmpty();
    assertThat(lines(meta.getProcedures(null, "public", "%"))).isEmpty();
    assertThat(lines(meta.getFunctions(null, "public", "%"))).isEmpty();
    assertThat(lines(meta.getUDTs(null, "public", "%", null))).isEmpty();
    assertThat(lines(meta.getTablePrivileges(null, "public", "orders"), "TABLE_NAME"))
        .containsOnly("orders");
    assertThat(lines(meta.getTypeInfo(), "TYPE_NAME")).contains("int8", "jsonb");
    assertThat(meta.getSQLKeywords()).contains("upsert");
    assertThat(meta.getMaxColumnNameLength()).isEqualTo(63);
    assertThat(meta.getDefaultTransactionIsolation())
        .isEqualTo(Connection.TRANSACTION_READ_COMMITTED);
  }

  @Test
  void theSessionsOwnSqlIsRefusedOverHttpAndInAView() {
    assertThatThrownBy(() -> database.node.sql("SELECT ARRAY[1]"))
        .hasMessageContaining("only over PostgreSQL's protocol");
    assertThat(refusal(connection, "0A000", "CREATE VIEW arrays AS SELECT ARRAY[1] AS a"))
        .contains("not in a view");
  }
}
