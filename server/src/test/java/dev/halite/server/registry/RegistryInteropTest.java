package dev.halite.server.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.halite.serdes.registry.RegistryClient;
import dev.halite.serdes.registry.SchemaText;
import dev.halite.server.process.Ports;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Each side of the registry protocol against software that others wrote. See
 * .ci/install-registry-peers.
 */
@Tag("interop")
class RegistryInteropTest {
  private static final Path PRODUCER = Path.of("../examples/avro-producer/produce.js");
  private static final Path APICURIO =
      Path.of("target/apicurio/apicurio-registry-app-2.3.1.Final-runner.jar");

  @Test
  void confluentsSerializerFeedsATableThroughTheDevRegistry() throws Exception {
    int port = Unused.port();
    String url = DevRegistry.urlAt(port);
    String topic = Unused.name("payments");
    try (DevRegistry registry = DevRegistry.start(SharedKafka.bootstrapServers(), port);
        TestNode node = TestNode.start(Unused.name("interop"), Map.of("registry.url", url))) {
      Path log = Unused.path();
      Process producer =
          start(log, "node", PRODUCER.toString(), SharedKafka.bootstrapServers(), url, topic);
      try {
        assertThat(producer.waitFor(2, TimeUnit.MINUTES) && producer.exitValue() == 0)
            .as(Files.readString(log))
            .isTrue();
      } finally {
        producer.destroyForcibly();
      }

      node.sql(
          "CREATE TABLE p (PRIMARY KEY (id)) PARTITIONS 1 WITH (KAFKA_TOPIC = '"
              + topic
              + "', VALUE_FORMAT = 'avro')");
      assertThat(node.freshRows("SELECT * FROM p ORDER BY id"))
          .hasToString("[[1, north, 2023-11-14T22:13:20Z], [2, south, 2023-11-14T22:14:20Z]]");
    }
  }

  @Test
  void theClientRegistersAndReadsSchemasInApicurio() throws Exception {
    assertThat(APICURIO).exists();
    int port = Unused.port();
    Process apicurio =
        start(
            Unused.path(),
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx256m",
            "-XX:TieredStopAtLevel=1",
            "-Dquarkus.http.host=" + Ports.LOOPBACK,
            "-Dquarkus.http.port=" + port,
            "-Dregistry.enable.sentry=false",
            "-jar",
            APICURIO.toString());
    try {
      RegistryClient client =
          new RegistryClient(
              Map.of("url", "http://" + Ports.LOOPBACK + ":" + port + "/apis/ccompat/v6"),
              () -> null);
      await()
          .atMost(Duration.ofMinutes(2))
          .ignoreExceptions()
          .until(() -> client.latest("orders-value").isEmpty());

      String schema =
          "{\"type\":\"record\",\"name\":\"R\",\"fields\":[{\"name\":\"id\",\"type\":\"int\"}]}";
      int id = client.register("orders-value", schema);
      assertThat(client.register("orders-value", schema)).isEqualTo(id);
      assertThat(client.byId(id, "orders-value")).map(SchemaText::text).contains(schema);
      assertThat(client.latest("orders-value")).map(SchemaText::type).contains(SchemaText.AVRO);
      assertThat(client.referenced(new SchemaText.Reference("R", "orders-value", 1))).isPresent();
      assertThat(client.byId(id + 1000, "orders-value")).isEmpty();
    } finally {
      apicurio.destroyForcibly().waitFor();
    }
  }

  private static Process start(Path log, String... command) throws Exception {
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .start();
  }
}
