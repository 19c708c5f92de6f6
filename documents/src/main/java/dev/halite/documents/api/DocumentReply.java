package dev.halite.documents.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Json;
import org.jspecify.annotations.Nullable;

/**
 * A status and a JSON body.
 *
 * @param revision for the ETag header
 */
public record DocumentReply(int status, JsonNode body, @Nullable String revision) {
  public static DocumentReply of(DocumentException failure) {
    return new DocumentReply(failure.status(), failure.toJson(), null);
  }

  static DocumentReply ok(JsonNode body) {
    return new DocumentReply(200, body, null);
  }

  static DocumentReply done(int status) {
    return new DocumentReply(status, Json.object().put("ok", true), null);
  }
}
