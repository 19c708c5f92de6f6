package dev.halite.documents.find;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.documents.model.DocumentException;
import java.util.Map;
import java.util.Set;

/** Checks the members of a request's body, with CouchDB's names for the errors. */
final class BodyValidator {
  private BodyValidator() {}

  static void check(JsonNode body, String required, Set<String> known) {
    if (!body.has(required)) {
      throw DocumentException.invalid("missing_required_key", "Missing required key: " + required);
    }
    for (Map.Entry<String, JsonNode> member : body.properties()) {
      if (!known.contains(member.getKey())) {
        throw DocumentException.invalid(
            "invalid_key", "Invalid key " + member.getKey() + " for this request.");
      }
    }
  }

  static boolean flag(JsonNode body, String name, boolean fallback) {
    if (body.has(name) && !body.get(name).isBoolean()) {
      throw DocumentException.invalid(
          "invalid_boolean", "Invalid boolean value for " + name + ": " + body.get(name));
    }
    return body.path(name).asBoolean(fallback);
  }
}
