package dev.halite.testkit.couch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.testkit.Unused;
import java.net.URLEncoder;
import java.util.List;

/**
 * One database of a server that speaks CouchDB's API. In a body, {@code '} stands for {@code "}.
 */
public record Couch(Server server, String name) implements AutoCloseable {
  /** Carries a request to the server. */
  @FunctionalInterface
  public interface Server {
    /** The target is an escaped path that starts with a slash, and may have a query string. */
    Reply send(String method, String target, String body);
  }

  /** A status and a body. */
  public record Reply(int status, JsonNode json) {}

  public static Couch create(Server server, String name, boolean partitioned) {
    Couch database = new Couch(server, name);
    database.expect(201, "PUT", "?q=2&partitioned=" + partitioned, "");
    return database;
  }

  public static Couch partitioned(Server server) {
    return create(server, Unused.name("documents"), true);
  }

  public static String escaped(Object text) {
    return URLEncoder.encode(text.toString(), UTF_8).replace("+", "%20");
  }

  public Reply send(String method, String path, Object body) {
    String text = body instanceof String quoted ? quoted.replace('\'', '"') : body.toString();
    return server.send(method, "/" + name + path, text);
  }

  /** The status and any error, as in {@code 409 conflict}. */
  public String outcome(String method, String path, Object body) {
    Reply reply = send(method, path, body);
    return (reply.status() + " " + reply.json().path("error").asText()).strip();
  }

  public JsonNode expect(int status, String method, String path, Object body) {
    Reply reply = send(method, path, body);
    if (reply.status() != status) {
      throw new AssertionError(method + " " + path + ": expected " + status + ", got " + reply);
    }
    return reply.json();
  }

  public JsonNode get(String path) {
    return expect(200, "GET", path, "");
  }

  /** Returns the new revision. */
  public String put(String id, Object body) {
    return expect(201, "PUT", "/" + id, body).get("rev").asText();
  }

  public JsonNode bulk(List<?> documents) {
    return expect(201, "POST", "/_bulk_docs", "{'docs':" + documents + "}");
  }

  public List<String> ids(String path) {
    return get(path).get("rows").valueStream().map(row -> row.get("id").asText()).toList();
  }

  @Override
  public void close() {
    expect(200, "DELETE", "", "");
  }
}
