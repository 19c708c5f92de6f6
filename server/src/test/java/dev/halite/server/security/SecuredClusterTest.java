package dev.halite.server.security;

import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.cli.commands.ExportCommand;
import dev.halite.cli.commands.LoadCommand;
import dev.halite.connectors.tls.Authorities;
import dev.halite.server.process.Lifetime;
import dev.halite.server.testing.Certificates;
import dev.halite.server.testing.CommandRun;
import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.PlainLogin;
import dev.halite.testkit.kafka.TestBroker;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two nodes with tokens, TLS and a secret, on a broker that demands SASL over TLS. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SecuredClusterTest {
  private static final PlainLogin LOGIN = new PlainLogin("SASL_SSL", "halite", "kafka-password");
  private static final String TOKENS =
      """
      token-for-all-admin  admin
      token-for-all-read   read
      token-for-shop-write write shop
      token-for-other-admin admin other
      """;

  @AutoClose private final Lifetime lifetime = new Lifetime();
  private final Certificates certificates = Certificates.forLoopback();
  private final Map<String, String> settings = new HashMap<>();
  private String kafka;
  private Http first;
  private Http second;

  @BeforeAll
  void start() {
    Map<String, String> broker = LOGIN.brokerSettings();
    broker.put("ssl.keystore.location", certificates.keystore().toString());
    broker.put("ssl.keystore.password", Certificates.PASSWORD);
    broker.put("ssl.truststore.type", "PEM");
    broker.put("ssl.truststore.location", certificates.pem().toString());
    kafka = lifetime.own(new TestBroker(Unused.path(), Unused.port(), broker)).bootstrapServers();
    settings.putAll(LOGIN.clientSettings("kafka."));
    settings.put("kafka.ssl.truststore.type", "PEM");
    settings.put("kafka.ssl.truststore.location", certificates.pem().toString());
    settings.put("http.tls.keystore", certificates.keystore().toString());
    settings.put("http.tls.keystore.password", Certificates.PASSWORD);
    settings.put("http.tls.ca.file", certificates.pem().toString());
    settings.put("cluster.secret", "between nodes");
    settings.put("auth.tokens.file", Unused.file(TOKENS).toString());
    first = connect(startNode(settings));
    second = connect(startNode(settings));
    as("all-admin", first).assertRuns("CREATE DATABASE shop");
    as("all-admin", second).assertRuns("CREATE TABLE shop.t (id INT PRIMARY KEY) PARTITIONS 2");
    as("shop-write", first).assertRuns("UPSERT INTO shop.t VALUES (1), (2), (3), (4), (5)");
  }

  @Test
  void eitherNodeAnswersForBoth() {
    Http reader = as("all-read", first);
    patiently()
        .until(
            () -> reader.get("/v1/cluster").json().findValuesAsText("activePartitions"),
            List.of("1", "1")::equals);
    for (Http node : List.of(reader, as("all-read", second))) {
      assertThat(node.sql("SELECT COUNT(*) FROM shop.t").json().at("/rows/0/0").asInt())
          .isEqualTo(5);
    }
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          # token,     select, get, upsert, post, define, cluster, metrics
          unknown,     401,    401, 401,    401,  401,    401,     401
          other-admin, 403,    403, 403,    403,  403,    403,     403
          all-read,    200,    200, 403,    403,  403,    200,     200
          shop-write,  200,    200, 200,    200,  403,    403,     403
          all-admin,   200,    200, 200,    200,  200,    200,     200
          """)
  void everyRouteChecksTheRoleAndTheDatabase(
      String token,
      int select,
      int get,
      int upsert,
      int post,
      int define,
      int cluster,
      int metrics) {
    Http http = as(token, first);

    assertThat(http.sql("SELECT * FROM shop.t").status()).isEqualTo(select);
    assertThat(http.get("/v1/tables/t/rows/1?database=SHOP").status()).isEqualTo(get);
    assertThat(http.sql("UPSERT INTO shop.t VALUES (1)").status()).isEqualTo(upsert);
    assertThat(http.post("/v1/tables/t/rows?database=shop", "{\"id\": 1}").status())
        .isEqualTo(post);
    assertThat(http.sql("DROP TABLE IF EXISTS shop.absent").status()).isEqualTo(define);
    assertThat(http.get("/v1/cluster").status()).isEqualTo(cluster);
    assertThat(http.get("/metrics").status()).isEqualTo(metrics);
    assertThat(http.post("/v1/backup", "{}").status()).isEqualTo(define);
    assertThat(http.post("/v1/restore/rows", "{}").status())
        .isEqualTo(define == 200 ? 400 : define);
  }

  @Test
  void onlyHealthAnswersWithoutAToken() {
    assertThat(first.get("/health/ready").outcome()).isEqualTo("200");
    assertThat(first.sql("SELECT 1").outcome()).isEqualTo("401 UNAUTHENTICATED");
    assertThat(first.sql("SELECT 1").headers().firstValue("WWW-Authenticate")).isPresent();
  }

  @Test
  void theTokenCanBeThePasswordOfBasicAuthentication() {
    assertThat(first.basic("anyone:token-for-all-read").sql("SELECT 1").outcome()).isEqualTo("200");
    assertThat(first.basic("token-for-all-read").sql("SELECT 1").outcome())
        .isEqualTo("401 UNAUTHENTICATED");
    assertThat(first.with("Authorization", "Basic !").sql("SELECT 1").outcome())
        .isEqualTo("401 UNAUTHENTICATED");
  }

  @Test
  void noTokenOpensTheRouteBetweenNodes() {
    assertThat(as("all-admin", first).post("/internal/peer", "").outcome())
        .isEqualTo("403 FORBIDDEN");
  }

  @Test
  void theCommandsNeedTheCaFileAndATokenFile() {
    String url = "--url=" + first.url();
    String trust = "--ca-file=" + certificates.pem();
    String token = "--token-file=" + Unused.file("token-for-shop-write\n");
    Path rows = Unused.file("id\n1\n2\n");

    CommandRun.of(LoadCommand::new, url, token, "shop.t", rows).assertFailed("TLS", "CA file");
    CommandRun.of(LoadCommand::new, url, trust, "shop.t", rows).assertFailed("UNAUTHENTICATED");
    CommandRun.of(LoadCommand::new, url, trust, token, "shop.t", rows).assertDone();
    assertThat(CommandRun.of(ExportCommand::new, url, trust, token, "shop.t").out().lines())
        .containsExactlyInAnyOrder("id", "1", "2", "3", "4", "5");
  }

  @Test
  void aClientThatDoesNotTrustTheCertificateCannotConnect() {
    assertThatThrownBy(() -> Http.to(first.url()).get("/health/live"))
        .hasCauseInstanceOf(SSLHandshakeException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "hunter2, The login to Kafka",
    "'\" hunter2 ', kafka.sasl.jaas.config is missing or malformed"
  })
  void aBadKafkaLoginStopsTheStartAndIsNotRepeated(String password, String cause) {
    Map<String, String> wrong = new HashMap<>(settings);
    wrong.putAll(new PlainLogin("SASL_SSL", "halite", password).clientSettings("kafka."));

    assertThatThrownBy(() -> startNode(wrong))
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  private TestNode startNode(Map<String, String> chosen) {
    return lifetime.own(TestNode.start("secured", chosen, kafka, Unused.path(), Clock.systemUTC()));
  }

  private Http connect(TestNode node) {
    return node.http().trusting(Authorities.trusting(certificates.pem()));
  }

  private static Http as(String token, Http node) {
    return node.with("Authorization", "Bearer token-for-" + token);
  }
}
