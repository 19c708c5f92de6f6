package dev.halite.server.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.serdes.registry.SchemaContexts;
import dev.halite.serdes.registry.SchemaText;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.List;

/** The bodies of the registry protocol. */
final class RegistryJson {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String CONTENT_TYPE = "application/vnd.schemaregistry.v1+json";

  private RegistryJson() {}

  static JsonNode bodyOf(Context context) {
    try {
      return JSON.readTree(context.body());
    } catch (JsonProcessingException malformed) {
      throw new RegistryException(
          RegistryException.BAD_REQUEST, "The body is not JSON: " + malformed.getOriginalMessage());
    }
  }

  static SchemaText schemaIn(Context context) {
    JsonNode body = bodyOf(context);
    if (!body.path("schema").isTextual()) {
      throw new RegistryException(
          RegistryException.INVALID_SCHEMA, "The body needs the schema, as text, in 'schema'.");
    } else if (!body.path("metadata").isEmpty() || !body.path("ruleSet").isEmpty()) {
      throw new RegistryException(
          RegistryException.NOT_PERMITTED, "This registry keeps no metadata and no rules.");
    }
    List<SchemaText.Reference> references = new ArrayList<>();
    for (JsonNode reference : body.path("references")) {
      references.add(
          new SchemaText.Reference(
              reference.path("name").asText(),
              SchemaContexts.resolve(
                  reference.path("subject").asText(), context.pathParam("subject")),
              reference.path("version").asInt()));
    }
    return new SchemaText(
        body.path("schemaType").asText(SchemaText.AVRO), body.path("schema").asText(), references);
  }

  /** The schema as it was registered, unless the request asks for a Protobuf descriptor. */
  static String textOf(Subjects.Stored schema, Context request) {
    return "serialized".equals(request.queryParam("format"))
        ? schema.serialized()
        : schema.text().text();
  }

  static ObjectNode of(Subjects.Stored schema, Context request) {
    ObjectNode json =
        JSON.createObjectNode()
            .put("id", schema.id())
            .put("guid", schema.guid().toString())
            .put("schemaType", schema.text().type())
            .put("schema", textOf(schema, request));
    return schema.text().references().isEmpty()
        ? json
        : json.set("references", JSON.valueToTree(schema.text().references()));
  }

  static ObjectNode of(Subjects.Version version, Context request) {
    return of(version.schema(), request)
        .put("subject", version.subject())
        .put("version", version.number());
  }

  static void send(Context context, Object body) {
    context.contentType(CONTENT_TYPE).result(JSON.valueToTree(body).toString().getBytes(UTF_8));
  }
}
