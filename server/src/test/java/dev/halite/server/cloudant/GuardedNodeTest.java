package dev.halite.server.cloudant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.server.testing.Forked;
import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Pairs;
import dev.halite.testkit.Unused;
import dev.halite.testkit.couch.Couch;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.testkit.processes.Commands;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A node with tokens and low limits, and the real clients on it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GuardedNodeTest {
  private static final String HISTORIAN = "../examples/historian/";
  private static final String REPORT =
      """
      Stored 24 readings.
      device-2 is on bridge-1.
      All of bridge-1: 10 11 12 13 14 15 16 17 11 12 13 14 15 16 17 18
      Today on bridge-1: 14 15 15 16 16 17 17 18
      All of device-2: 11 12 13 14 15 16 17 18
      Today from device-2: 15 16 17 18
      A stale correction gets 409.
      bridge-1 has 16 readings.
      """;

  @AutoClose private TestNode node;
  private Couch db;

  @BeforeAll
  void start() {
    Path tokens =
        Unused.file(
            """
            a-token-for-admin admin
            a-token-for-write write default
            a-token-for-read read
            a-token-for-other admin other
            a-token-for-feeds admin default topics=feed_*
            """);
    node =
        TestNode.start(
            Unused.name("guarded"),
            Pairs.of(
                "auth.tokens.file=" + tokens,
                "documents.partition.max.bytes=4KB",
                "documents.document.max.bytes=3KB",
                "documents.partition.indexes.max=2",
                "http.body.max.bytes=64KB"));
    db = Couch.create(basic("admin"), "guarded", true);
  }

  @Test
  void aTokenReachesOnlyItsTopicsAndOnlyAnAdminSeesTheirRecords() {
    String topic = Unused.name("feed");
    SharedKafka.topics().produce(topic, "secret", "{\"id\": 1, \"card\": secret}");
    HaliteClient admin = client("feeds");
    String create =
        "CREATE TABLE fed (id INT PRIMARY KEY) PARTITIONS 1 WITH (ON_ERROR = 'pause', KAFKA_TOPIC ="
            + " '%s')";
    assertThatThrownBy(() -> admin.sql(create.formatted("payroll")))
        .hasMessageContaining("topics=");
    admin.sql(create.formatted(topic));

    SqlRequest read = SqlRequest.of("SELECT * FROM fed").fresh().timeout(Duration.ofMinutes(1));
    assertThatThrownBy(() -> admin.sql(read)).hasMessageContaining("secret");
    for (SqlRequest request : List.of(read, SqlRequest.of("CHECK TABLE fed").fresh())) {
      assertThatThrownBy(() -> client("write").sql(request))
          .hasMessageContaining("paused")
          .hasMessageNotContaining("secret");
    }
    assertThat(
            node.http()
                .with("Authorization", "Bearer a-token-for-read")
                .get("/v1/tables/fed/rows/1?fresh=true")
                .body())
        .contains("paused")
        .doesNotContain("secret");
    assertThat(client("read").sql("SHOW SOURCES FROM fed").rows().toString())
        .contains("Paused at offset 0")
        .doesNotContain("secret");

    admin.sql("ALTER SOURCE fed ON fed RESUME SKIP");
    SqlRequest rejects =
        SqlRequest.of("SHOW REJECTS FROM fed").fresh().timeout(Duration.ofMinutes(1));
    assertThat(admin.sql(rejects).rows().toString()).contains("secret");
    assertThat(client("read").sql(rejects).rows().toString())
        .contains(topic)
        .doesNotContain("secret");
    admin.sql("DROP TABLE fed");
  }

  private HaliteClient client(String token) {
    return HaliteClient.builder(node.url())
        .token("a-token-for-" + token)
        .retryFor(Duration.ZERO)
        .build();
  }

  @ParameterizedTest
  @CsvSource({
    "unknown, 401, 401, 401",
    "other, 403, 403, 403",
    "read, 200, 403, 403",
    "write, 200, 201, 403",
    "admin, 200, 201, 201"
  })
  void aTokenHasItsRoleAsAPasswordAndInASession(String token, int read, int write, int define) {
    Http.Reply login =
        HttpCouch.of(node)
            .http()
            .post("/_session", "{\"name\":\"x\",\"password\":\"a-token-for-" + token + "\"}");
    HttpCouch session =
        HttpCouch.of(node)
            .with(
                "Cookie",
                login.headers().firstValue("Set-Cookie").orElse("a=b").replaceFirst(";.*", ""));
    for (HttpCouch http : List.of(basic(token), session)) {
      Couch caller = new Couch(http, db.name());
      assertThat(caller.send("POST", "/_find", "{'selector':{}}").status()).isEqualTo(read);
      assertThat(caller.send("PUT", "/" + Unused.name("roles:r"), "{}").status()).isEqualTo(write);
      String design = "{'docs':[{'_id':'" + Unused.name("_design/d") + "'}]}";
      assertThat(caller.send("POST", "/_bulk_docs", design).status()).isEqualTo(define);
    }
  }

  @Test
  void aCookieCannotBeAlteredAndHoldsNoToken() {
    String cookie =
        HttpCouch.of(node)
            .http()
            .post("/_session", "{\"password\":\"a-token-for-admin\"}")
            .headers()
            .firstValue("Set-Cookie")
            .orElseThrow();
    assertThat(cookie).contains("HttpOnly").doesNotContain("a-token");
    String later = cookie.replaceFirst(";.*", "").replaceFirst("=1", "=2");
    assertThat(
            new Couch(HttpCouch.of(node).with("Cookie", later), db.name()).outcome("GET", "", ""))
        .isEqualTo("401 unauthorized");
  }

  @Test
  void aFullPartitionRefusesOnlyGrowth() {
    String large = "{'text':'" + "x".repeat(2500) + "'}";
    String first = db.put("full:1", large);
    String second = db.put("full:2", large);
    assertThat(db.outcome("PUT", "/full:3", "{}")).isEqualTo("403 partition_overflow");
    assertThat(db.bulk(List.of("{'_id':'full:3'}", "{'_id':'other:1'}")).findValuesAsText("error"))
        .containsExactly("partition_overflow");

    db.put("full:1?rev=" + first, large.replace("xxxxxxxxxx", "xxxxxxxxx"));
    db.expect(200, "DELETE", "/full:2?rev=" + second, "");
    db.put("full:3", "{}");
  }

  @Test
  void documentsRequestsAndIndexesHaveLimits() {
    assertThat(db.outcome("PUT", "/a:large", "{'text':'" + "x".repeat(4000) + "'}"))
        .isEqualTo("413 document_too_large");
    assertThat(db.outcome("POST", "/_bulk_docs", " ".repeat(70_000))).isEqualTo("413 too_large");
    String index = "{'ddoc':'i','name':'$','index':{'fields':['$']}}";
    assertThat(List.of("a", "b", "c"))
        .map(field -> db.outcome("POST", "/_index", index.replace("$", field)))
        .containsExactly("200", "200", "400 invalid_design_doc");
    db.expect(200, "DELETE", "/_index/_design/i/json/a", "");
    assertThat(db.get("/_index").findValuesAsText("name")).containsExactly("_all_docs", "b");
  }

  @Test
  void ibmsSdkRunsTheHistorian() throws Exception {
    runHistorian(
        Commands.java(List.of("-XX:TieredStopAtLevel=1"), HISTORIAN + "Historian.java", List.of()));
  }

  @Test
  @Tag("interop")
  void nanoRunsTheHistorian() throws Exception {
    runHistorian(new ProcessBuilder("node", HISTORIAN + "historian.js"));
  }

  private void runHistorian(ProcessBuilder program) throws Exception {
    String name = Unused.name("readings");
    Path out = Unused.path();
    program.command().addAll(List.of(node.url() + "/cloudant", name));
    program.environment().put("CLOUDANT_PASSWORD", "a-token-for-admin");
    String errors = Forked.outputOf(program.redirectOutput(out.toFile()));
    assertThat(Files.readString(out)).as(errors).isEqualTo(REPORT);
    new Couch(db.server(), name).close();
  }

  private HttpCouch basic(String token) {
    return HttpCouch.of(node).basic("anyone:a-token-for-" + token);
  }
}
