package dev.halite.documents.model;

import dev.halite.config.catalog.DocumentOptions;
import org.jspecify.annotations.Nullable;

/**
 * The current revision of a document.
 *
 * @param body a compact JSON object without the id and the revision; null if it is deleted
 */
public record Document(String id, String revision, @Nullable String body) {
  public static Document of(DocumentOptions.Design design) {
    return new Document(design.id(), design.revision(), design.body());
  }

  public boolean isDeleted() {
    return body == null;
  }

  /** The JSON with the id and the revision, as clients and index functions see it. */
  public String text() {
    String head = "{\"_id\":" + Json.quoted(id) + ",\"_rev\":\"" + revision + '"';
    if (body == null) {
      return head + ",\"_deleted\":true}";
    }
    return body.equals("{}") ? head + "}" : head + "," + body.substring(1);
  }
}
