package dev.halite.serdes.jsonschema;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.Iterables;
import dev.halite.config.errors.ErrorCode;
import dev.halite.serdes.registry.SchemaBundle;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A JSON Schema and those that it refers to. It follows {@code $ref} among them, and fetches
 * nothing.
 */
final class SchemaDocuments {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** A schema within a document. Two parts are equal only if they are the same place. */
  record Part(JsonNode document, JsonNode schema) {
    Part at(JsonNode inner) {
      return new Part(document, inner);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Part part && part.schema == schema;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(schema);
    }
  }

  private final JsonNode root;

  /** By the name of the reference, by {@code $id}, and by the last segment of either. */
  private final Map<String, JsonNode> byName = new HashMap<>();

  /** A reference may be long and visited often, so each is parsed once. */
  private final Map<Part, Part> targets = new HashMap<>();

  /** Throws INVALID_VALUE. */
  SchemaDocuments(SchemaBundle bundle) {
    root = parse(bundle.root().text());
    bundle.referenced().forEach((name, text) -> byName.put(name, parse(text)));
    for (JsonNode document : Iterables.concat(List.of(root), List.copyOf(byName.values()))) {
      if (document.path("$id").isTextual()) {
        byName.putIfAbsent(document.path("$id").asText(), document);
      }
    }
    new TreeMap<>(byName)
        .forEach((name, document) -> byName.putIfAbsent(lastSegmentOf(name), document));
  }

  private static JsonNode parse(String text) {
    try {
      JsonNode schema = JSON.readTree(text);
      if (schema.isObject() || schema.isBoolean()) {
        return schema;
      }
      throw ErrorCode.INVALID_VALUE.error("Its schema is not a JSON Schema, which is an object.");
    } catch (JsonProcessingException malformed) {
      throw ErrorCode.INVALID_VALUE.error(
          "Its schema is not valid JSON: %.300s.", malformed.getOriginalMessage());
    }
  }

  private static String lastSegmentOf(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  Part root() {
    return new Part(root, root);
  }

  /** The target of a part's {@code $ref}; a missing node if it is not among the documents. */
  Part targetOf(Part part) {
    return targets.computeIfAbsent(part, this::resolve);
  }

  private Part resolve(Part part) {
    String reference = part.schema().path("$ref").asText();
    int hash = reference.indexOf('#');
    String name = hash < 0 ? reference : reference.substring(0, hash);
    String pointer = hash < 0 ? "" : decoded(reference.substring(hash));
    JsonNode document =
        name.isEmpty()
            ? part.document()
            : byName.getOrDefault(name, byName.get(lastSegmentOf(name)));
    return document == null || !(pointer.isEmpty() || pointer.startsWith("/"))
        ? part.at(MissingNode.getInstance())
        : new Part(document, document.at(pointer));
  }

  private static String decoded(String fragment) {
    try {
      return requireNonNullElse(new URI(fragment).getFragment(), "");
    } catch (URISyntaxException notEscaped) {
      return fragment.substring(1);
    }
  }
}
