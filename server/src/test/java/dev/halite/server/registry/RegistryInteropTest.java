package dev.halite.server.registry;

import static dev.halite.testkit.Waiting.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.halite.config.events.TreeJson;
import dev.halite.serdes.events.Event;
import dev.halite.serdes.events.PayloadReader;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.serdes.registry.SchemaText;
import dev.halite.serdes.schemas.RegistryPayloads;
import dev.halite.server.process.Ports;
import dev.halite.server.testing.Forked;
import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestNode;
import dev.halite.server.testing.TestRegistry;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.testkit.processes.Child;
import dev.halite.testkit.processes.Commands;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HexFormat;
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
  private static final Path OTHER_FORMATS = Path.of("../examples/avro-producer/other-formats.js");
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
  void confluentsProtobufAndJsonSerializersFeedTablesThatNameNoFormat() throws Exception {
    String kafka = SharedKafka.bootstrapServers();
    String topic = Unused.name("shop");
    try (TestRegistry registry = new TestRegistry(kafka);
        TestNode node = registry.startNode()) {
      Forked.outputOf(
          new ProcessBuilder("node", OTHER_FORMATS.toString(), kafka, registry.url(), topic));
      for (String table : List.of("parcels", "notes")) {
        node.sql(
            "CREATE TABLE %s (PRIMARY KEY (id)) PARTITIONS 1 WITH (KAFKA_TOPIC = '%s-%1$s')"
                .formatted(table, topic));
      }
      assertThat(
              node.freshRows(
                  "SELECT id, address->>'town', sent, CAST(price AS DECIMAL(4,2)), fragile,"
                      + " CAST(serial AS VARCHAR) FROM parcels ORDER BY id"))
          .hasToString(
              "[[1, Oslo, 2023-11-14T22:13:20Z, 2.55, false, 18446744073709551615], [2, null, null,"
                  + " null, true, 0]]");
      assertThat(node.freshRows("SELECT * FROM notes")).hasToString("[[1, 2024-06-10]]");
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

      Http http = Http.to(URI.create("http://" + Ports.LOOPBACK + ":" + port));
      assertThat(
              readThrough(
                  http,
                  client,
                  SchemaText.PROTOBUF,
                  "syntax = \"proto3\"; import \"google/protobuf/timestamp.proto\"; message M {"
                      + " int32 id = 1; google.protobuf.Timestamp at = 2; bool ok = 3; }",
                  HexFormat.of().parseHex("00080712020801")))
          .isEqualTo("{\"id\":7,\"at\":\"1970-01-01T00:00:01Z\",\"ok\":false}");
      assertThat(
              readThrough(
                  http,
                  client,
                  SchemaText.JSON,
                  "{\"$schema\": \"http://json-schema.org/draft-07/schema#\", \"type\":"
                      + " \"object\"}",
                  "{\"id\": 7}".getBytes(UTF_8)))
          .isEqualTo("{\"id\":7}");
    }
  }

  /** Registers a schema in Apicurio, and returns a record of it as JSON. */
  private static String readThrough(
      Http apicurio, RegistryClient client, String type, String schema, byte[] body) {
    Http.Reply reply =
        apicurio
            .with("Content-Type", "application/json")
            .post(
                "/apis/ccompat/v6/subjects/" + type + "-value/versions",
                JsonNodeFactory.instance
                    .objectNode()
                    .put("schemaType", type)
                    .put("schema", schema)
                    .toString());
    assertThat(reply.status()).as(reply.body()).isEqualTo(200);
    byte[] value =
        Bytes.concat(new byte[1], Ints.toByteArray(reply.json().path("id").asInt()), body);
    return TreeJson.print(
        new RegistryPayloads(client, type, Clock.systemUTC())
            .read(new Event(null, value, Map.of(), 0, 0), PayloadReader.Part.VALUE));
  }
}
