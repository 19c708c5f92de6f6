package dev.halite.server.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.halite.cli.commands.ExportCommand;
import dev.halite.cli.commands.LoadCommand;
import dev.halite.connectors.tls.Authorities;
import dev.halite.server.process.Lifetime;
import dev.halite.server.testing.Certificates;
import dev.halite.server.testing.CommandRun;
import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.TestBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two nodes with tokens, TLS and a secret, on a broker that demands SASL over TLS. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SecuredClusterTest {
  private static final String LOGIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"halite\""
          + " password=\"%s\"";
  private static final String KAFKA_PASSWORD = "kafka-password";

  private final Lifetime lifetime = new Lifetime();
  private final Certificates certificates = Certificates.forLoopback();
  private final Map<String, String> settings = new HashMap<>();
  private String kafka;
  private Http first;
  private Http second;

  @BeforeAll
  void start() throws IOException {
    kafka =
        lifetime
            .own(
                new TestBroker(
                    Unused.path(),
                    Unused.port(),
                    Map.of(
                        "listener.security.protocol.map",
                        "CLIENT:SASL_SSL,CONTROLLER:PLAINTEXT",
                        "sasl.enabled.mechanisms",
                        "PLAIN",
                        "sasl.mechanism.inter.broker.protocol",
                        "PLAIN",
                        "listener.name.client.plain.sasl.jaas.config",
                        LOGIN.formatted(KAFKA_PASSWORD)
                            + " user_halite=\""
                            + KAFKA_PASSWORD
                            + "\";",
                        "ssl.keystore.location",
                        certificates.keystore().toString(),
                        "ssl.keystore.password",
                        Certificates.PASSWORD,
                        "ssl.truststore.type",
                        "PEM",
                        "ssl.truststore.location",
                        certificates.pem().toString())))
            .bootstrapServers();
    settings.putAll(
        Map.of(
            "kafka.security.protocol",
            "SASL_SSL",
            "kafka.sasl.mechanism",
            "PLAIN",
            "kafka.sasl.jaas.config",
            LOGIN.formatted(KAFKA_PASSWORD) + ";",
            "kafka.ssl.truststore.type",
            "PEM",
            "kafka.ssl.truststore.location",
            certificates.pem().toString(),
            "http.tls.keystore",
            certificates.keystore().toString(),
            "http.tls.keystore.password",
            Certificates.PASSWORD,
            "http.tls.ca.file",
            certificates.pem().toString(),
            "cluster.secret",
            "between nodes",
            "auth.tokens.file",
            Files.writeString(
                    Unused.path(),
                    """
                    token-for-all-admin  admin
                    token-for-all-read   read
                    token-for-shop-write write shop
                    token-for-other-admin admin other
                    """)
                .toString()));
    first = connect(startNode(settings));
    second = connect(startNode(settings));
    assertThat(as("all-admin", first).sql("CREATE DATABASE shop").outcome()).isEqualTo("200");
    assertThat(
            as("all-admin", second)
                .sql("CREATE TABLE shop.t (id INT PRIMARY KEY) PARTITIONS 2")
                .outcome())
        .isEqualTo("200");
    assertThat(
            as("shop-write", first)
                .sql("UPSERT INTO shop.t VALUES (1), (2), (3), (4), (5)")
                .outcome())
        .isEqualTo("200");
  }

  @AfterAll
  void stop() {
    lifetime.close();
  }

  @Test
  void eitherNodeAnswersForBoth() {
    await()
        .atMost(Duration.ofMinutes(2))
        .until(
            () ->
                as("all-read", first)
                    .get("/v1/cluster")
                    .json()
                    .findValuesAsText("activePartitions")
                    .toString()
                    .equals("[1, 1]"));

    assertThat(
            as("all-read", first).sql("SELECT COUNT(*) FROM shop.t").json().at("/rows/0/0").asInt())
        .isEqualTo(5);
    assertThat(
            as("all-read", second)
                .sql("SELECT COUNT(*) FROM shop.t")
                .json()
                .at("/rows/0/0")
                .asInt())
        .isEqualTo(5);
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
    assertThat(basic("anyone:token-for-all-read").sql("SELECT 1").outcome()).isEqualTo("200");
    assertThat(basic("token-for-all-read").sql("SELECT 1").outcome())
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
  void theCommandsNeedTheCaFileAndATokenFile() throws IOException {
    String url = "--url=" + first.url();
    String trust = "--ca-file=" + certificates.pem();
    String token = "--token-file=" + Files.writeString(Unused.path(), "token-for-shop-write\n");
    Path rows = Files.writeString(Unused.path(), "id\n1\n2\n");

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
    "hunter2\";, The login to Kafka",
    "\" hunter2 \";, kafka.sasl.jaas.config is missing or malformed"
  })
  void aBadKafkaLoginStopsTheStartAndIsNotRepeated(String ending, String cause) {
    Map<String, String> wrong = new HashMap<>(settings);
    wrong.put("kafka.sasl.jaas.config", LOGIN.replace("%s\"", ending));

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

  private Http basic(String credentials) {
    return first.with(
        "Authorization",
        "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
  }

  private static Http as(String token, Http node) {
    return node.with("Authorization", "Bearer token-for-" + token);
  }
}
