package dev.halite.server.registry;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.server.testing.Http;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DevRegistryTest {
  private static final String ONE = "{'name': 'a', 'type': 'int'}";

  private final int port = Unused.port();
  private final Http http = Http.to(URI.create(DevRegistry.urlAt(port)));
  private final String name = Unused.name("subject");
  private final String subject = "/subjects/" + name;
  @AutoClose private DevRegistry registry = DevRegistry.start(SharedKafka.bootstrapServers(), port);

  private static ObjectNode record(String recordName, String fields) {
    String schema = "{'type': 'record', 'name': '" + recordName + "', 'fields': [" + fields + "]}";
    return JsonNodeFactory.instance.objectNode().put("schema", schema.replace('\'', '"'));
  }

  /** A record with a field whose type is in the first version of a subject. */
  private static ObjectNode referringTo(String type, String subject) {
    ObjectNode outer = record("Outer", "{'name': 'inner', 'type': '" + type + "'}");
    ObjectNode reference = outer.putArray("references").addObject();
    reference.put("name", type).put("subject", subject).put("version", 1);
    return outer;
  }

  private Http.Reply register(String fields) {
    return http.post(subject + "/versions", record(name, fields).toString());
  }

  private static int errorOf(Http.Reply reply) {
    return reply.json().path("error_code").asInt();
  }

  private Http.Reply delete(String path) {
    return http.send("DELETE", path, BodyPublishers.noBody());
  }

  @Test
  void keepsCompatibleVersionsAndRulesAcrossARestart() {
    int id = register(ONE).json().path("id").asInt();
    assertThat(register(" " + ONE).json().path("id").asInt()).isEqualTo(id);
    String breaking = ONE + ", {'name': 'b', 'type': 'int'}";
    assertThat(register(breaking).status()).isEqualTo(409);
    assertThat(
            http.post(
                    "/compatibility" + subject + "/versions/latest",
                    record(name, breaking).toString())
                .body())
        .contains("\"is_compatible\":false", "READER_FIELD_MISSING_DEFAULT_VALUE");
    http.send(
        "PUT", "/config/" + name, BodyPublishers.ofString("{\"compatibility\": \"FORWARD\"}"));

    registry.close();
    registry = DevRegistry.start(SharedKafka.bootstrapServers(), port);
    assertThat(register(breaking).json().path("version").asInt()).isEqualTo(2);
    assertThat(http.get(subject + "/versions").body()).isEqualTo("[1,2]");
    String guid = http.get("/schemas/ids/" + id).json().path("guid").asText();
    assertThat(http.get("/schemas/guids/" + guid).json().path("id").asInt()).isEqualTo(id);
  }

  @Test
  void answersWithTheProtocolsErrorCodes() {
    assertThat(errorOf(http.get(subject + "/versions"))).isEqualTo(40401);
    assertThat(errorOf(register("{'name': 'a', 'type': 'nope'}"))).isEqualTo(42201);
    register(ONE);
    assertThat(errorOf(http.get(subject + "/versions/9"))).isEqualTo(40402);
    assertThat(errorOf(http.get("/schemas/ids/999999"))).isEqualTo(40403);
    assertThat(errorOf(http.get("/associations/resources/-/topic"))).isEqualTo(404);
    assertThat(errorOf(http.post(subject, "{"))).isEqualTo(400);
    assertThat(errorOf(delete(subject + "?permanent=true"))).isEqualTo(40405);

    ObjectNode outer = referringTo(name, name);
    int id = http.post(subject + "-outer/versions", outer.toString()).json().path("id").asInt();
    assertThat(errorOf(delete(subject))).isEqualTo(42206);
    assertThat(delete(subject + "-outer").body()).isEqualTo("[1]");
    assertThat(http.get("/schemas/ids/" + id).json().at("/references/0/subject").asText())
        .isEqualTo(name);
  }

  @Test
  void aSubjectInAContextIsFoundByItsPlainNameAndRefersWithinItsContext() {
    http.post("/subjects/:.eu:" + name + "-inner/versions", record("Inner", ONE).toString());
    ObjectNode outer = referringTo("Inner", name + "-inner");

    assertThat(errorOf(http.post(subject + "/versions", outer.toString()))).isEqualTo(42201);
    assertThat(http.post("/subjects/:.eu:" + name + "/versions", outer.toString()).status())
        .isEqualTo(200);
    assertThat(http.get(subject + "/versions/latest").json().path("subject").asText())
        .isEqualTo(":.eu:" + name);
    assertThat(errorOf(delete(subject))).isEqualTo(40401);
  }

  private static String protobuf(String fields) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("schemaType", "PROTOBUF")
        .put("schema", "syntax = 'proto3'; message M { " + fields + " }")
        .toString();
  }

  @Test
  void storesOtherTypesOfSchemaAndRefusesToCheckThem() {
    String next = protobuf("string a = 1;");
    assertThat(errorOf(http.post(subject + "/versions", protobuf("Nope a = 1;")))).isEqualTo(42201);
    assertThat(http.post(subject + "/versions", protobuf("int32 a = 1;")).status()).isEqualTo(200);
    assertThat(http.get("/config/" + name + "?defaultToGlobal=true").body()).contains("NONE");
    assertThat(errorOf(http.post("/compatibility" + subject + "/versions/latest", next)))
        .isEqualTo(42205);
    assertThat(http.post(subject + "/versions", next).json().path("version").asInt()).isEqualTo(2);
    http.send("PUT", "/config/" + name, BodyPublishers.ofString("{\"compatibility\": \"FULL\"}"));

    registry.close();
    registry = DevRegistry.start(SharedKafka.bootstrapServers(), port);
    assertThat(http.post(subject + "/versions", next).json().path("version").asInt()).isEqualTo(2);
    assertThat(http.post(subject + "/versions", protobuf("")).body())
        .contains("42205", "cannot check PROTOBUF");
    assertThat(register(ONE).status()).isEqualTo(409);
    assertThat(http.get(subject + "/versions/2").body()).contains("PROTOBUF", "string a = 1;");
    assertThat(http.get(subject + "/versions/2?format=serialized").json().path("schema").asText())
        .isBase64();
  }
}
