package dev.halite.serdes.registry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.net.PercentEscaper;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.serdes.registry.RegistryHttp.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * The calls to a registry. Thread-safe.
 *
 * <p>A lookup is empty only if the registry itself says that there is no such schema. Anything
 * else, a refused password and a proxy's 404 included, is UNAVAILABLE, so that no good record is
 * rejected for a fault that an operator can mend.
 */
public final class RegistryClient {
  private static final PercentEscaper SEGMENT = new PercentEscaper("-_.", false);

  /** The error codes for a missing subject, version and schema. */
  private static final Set<Integer> MISSING = Set.of(40401, 40402, 40403);

  private final @Nullable RegistryHttp http;

  /**
   * Takes the {@code registry.*} settings, without that prefix, and checks them. {@code tls} is
   * asked at once, but only for an https URL.
   */
  public RegistryClient(Map<String, String> settings, Supplier<SSLContext> tls) {
    String url = settings.get("url");
    http = url == null ? null : new RegistryHttp(url, settings, tls);
  }

  public boolean isConfigured() {
    return http != null;
  }

  /** An id is unique only within a context. The subject tells the registry which one is meant. */
  public Optional<SchemaText> byId(int id, String subject) {
    return find("schemas/ids/" + id + "?subject=" + SEGMENT.escape(subject), subject);
  }

  public Optional<SchemaText> byGuid(UUID guid) {
    return find("schemas/guids/" + guid, "");
  }

  public Optional<SchemaText> latest(String subject) {
    return find(versionsOf(subject) + "/latest", subject);
  }

  /** Records outlive their subjects, so a version that was soft-deleted is found too. */
  public Optional<SchemaText> referenced(SchemaText.Reference reference) {
    return find(
        versionsOf(reference.subject()) + "/" + reference.version() + "?deleted=true",
        reference.subject());
  }

  /** Adds an Avro schema to a subject, unless it is there, and returns its id. */
  public int register(String subject, String schema) {
    Reply reply =
        http()
            .send(versionsOf(subject), JsonNodeFactory.instance.objectNode().put("schema", schema));
    if (reply.status() != 200 || !reply.body().path("id").isInt()) {
      throw unusable(reply, "registering a schema under subject " + subject);
    }
    return reply.body().path("id").intValue();
  }

  private static String versionsOf(String subject) {
    return "subjects/" + SEGMENT.escape(subject) + "/versions";
  }

  /**
   * Qualifies references with the context of the reply's subject, which may not be the given one.
   */
  private Optional<SchemaText> find(String path, String subject) {
    Reply reply = http().send(path, null);
    JsonNode body = reply.body();
    if (reply.status() == 404 && MISSING.contains(body.path("error_code").asInt())) {
      return Optional.empty();
    } else if (reply.status() != 200 || !body.path("schema").isTextual()) {
      throw unusable(reply, "GET /" + path);
    }
    String referrer = body.path("subject").asText(subject);
    List<SchemaText.Reference> references = new ArrayList<>();
    for (JsonNode reference : body.path("references")) {
      references.add(
          new SchemaText.Reference(
              reference.path("name").asText(),
              SchemaContexts.resolve(reference.path("subject").asText(), referrer),
              reference.path("version").asInt()));
    }
    return Optional.of(
        new SchemaText(
            body.path("schemaType").asText(SchemaText.AVRO),
            body.path("schema").asText(),
            List.copyOf(references)));
  }

  private HaliteException unusable(Reply reply, String request) {
    String remedy =
        switch (reply.status()) {
          case 401, 403 -> "Check registry.auth.basic or registry.auth.bearer.";
          case 409 -> "Relax the subject's compatibility rule, or use another topic.";
          default -> "Check that registry.url names the root of a Confluent-compatible API.";
        };
    return ErrorCode.UNAVAILABLE.error(
        "The schema registry at %s answered %s with %s. %s",
        http().url(), request, reply.describe(), remedy);
  }

  private RegistryHttp http() {
    if (http == null) {
      throw ErrorCode.UNAVAILABLE.error("This node has no schema registry. Set registry.url.");
    }
    return http;
  }
}
