package dev.halite.server.registry;

import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.serdes.registry.RegistryClient;
import dev.halite.serdes.registry.SchemaText;
import dev.halite.server.process.Ports;
import dev.halite.server.testing.Forked;
import dev.halite.server.testing.TestNode;
import dev.halite.server.testing.TestRegistry;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.testkit.processes.Child;
import dev.halite.testkit.processes.Commands;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
    String kafka = SharedKafka.bootstrapServers();
    String topic = Unused.name("payments");
    try (TestRegistry registry = new TestRegistry(kafka);
        TestNode node = registry.startNode()) {
      Forked.outputOf(
          new ProcessBuilder("node", PRODUCER.toString(), kafka, registry.url(), topic));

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
    List<String> arguments =
        List.of(
            "-Xmx256m",
            "-XX:TieredStopAtLevel=1",
            "-Dquarkus.http.host=" + Ports.LOOPBACK,
            "-Dquarkus.http.port=" + port,
            "-Dregistry.enable.sentry=false",
            "-jar",
            APICURIO.toString());
    try (Child apicurio = new Child(Commands.jdkTool("java", arguments), Unused.path())) {
      RegistryClient client =
          new RegistryClient(
              Map.of("url", "http://" + Ports.LOOPBACK + ":" + port + "/apis/ccompat/v6"),
              () -> null);
      patiently().ignoreExceptions().until(() -> client.latest("orders-value").isEmpty());

      String schema =
          "{\"type\":\"record\",\"name\":\"R\",\"fields\":[{\"name\":\"id\",\"type\":\"int\"}]}";
      int id = client.register("orders-value", schema);
      assertThat(client.register("orders-value", schema)).isEqualTo(id);
      assertThat(client.byId(id, "orders-value")).map(SchemaText::text).contains(schema);
      assertThat(client.latest("orders-value")).map(SchemaText::type).contains(SchemaText.AVRO);
      assertThat(client.referenced(new SchemaText.Reference("R", "orders-value", 1))).isPresent();
      assertThat(client.byId(id + 1000, "orders-value")).isEmpty();
    }
  }
}
