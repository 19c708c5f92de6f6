package dev.halite.documents.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.config.catalog.Catalog;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Json;
import dev.halite.documents.model.Parameters;
import dev.halite.sql.requests.Permissions;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An authenticated request.
 *
 * @param path decoded, segment by segment
 * @param reserve claims memory until the request ends, or throws
 * @param abandoned whether the client has disconnected
 */
public record DocumentRequest(
    String method,
    List<String> path,
    Map<String, String> query,
    Function<String, @Nullable String> headers,
    byte[] body,
    Permissions permissions,
    LongConsumer reserve,
    BooleanSupplier abandoned) {
  /**
   * The limit for a body that is parsed into a tree, which takes many times the body's size. Bodies
   * that hold documents are streamed instead.
   */
  private static final int MOST_TREE_BYTES = 4 << 20;

  private static final long TREE_GROWTH = 30;

  /** Refuses all other methods. GET also allows HEAD. */
  void allow(String... methods) {
    if (Stream.of(methods).noneMatch(this::is)) {
      throw new DocumentException(
          405, "method_not_allowed", "Only " + String.join(",", methods) + " allowed");
    }
  }

  boolean is(String wanted) {
    return method.equals(wanted) || (method.equals("HEAD") && wanted.equals("GET"));
  }

  /** Document databases are tables of the default database, and share its roles. */
  void require(Permissions.Role role) {
    permissions.require(role, Catalog.DEFAULT_DATABASE);
  }

  JsonNode object() {
    if (body.length > MOST_TREE_BYTES) {
      throw new DocumentException(413, "too_large", "The body of a query may have 4 MB.");
    }
    reserve.accept(TREE_GROWTH * body.length);
    JsonNode json = Json.parse(body);
    if (!json.isObject()) {
      throw DocumentException.badRequest("Request body must be a JSON object");
    }
    return json;
  }

  Parameters parameters() {
    return new Parameters(query, is("POST") ? object() : Json.object());
  }

  /** The revision in a header such as If-Match. */
  @Nullable String tag(String header) {
    String tag = headers.apply(header);
    return tag == null ? null : tag.replace("\"", "");
  }
}
