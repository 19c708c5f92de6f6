package dev.halite.server.cloudant;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;

/**
 * One database of a server that speaks CouchDB's API. In a body, {@code '} stands for {@code "}.
 */
record Couch(Http server, String name) implements AutoCloseable {
  static Http of(TestNode node) {
    return Http.to(URI.create(node.url() + "/cloudant")).with("Content-Type", "application/json");
  }

  static Couch create(Http server, String name, boolean partitioned) {
    Couch database = new Couch(server, name);
    database.expect(201, "PUT", "?q=2&partitioned=" + partitioned, "");
    return database;
  }

  static Couch partitioned() {
    return create(of(TestNode.shared()), Unused.name("documents"), true);
  }

  static String escaped(Object text) {
    return URLEncoder.encode(text.toString(), UTF_8).replace("+", "%20");
  }

  Http.Reply send(String method, String path, Object body) {
    String text = body instanceof String quoted ? quoted.replace('\'', '"') : body.toString();
    return server.send(method, "/" + name + path, BodyPublishers.ofString(text));
  }

  /** The status and any error, as in {@code 409 conflict}. */
  String outcome(String method, String path, Object body) {
    Http.Reply reply = send(method, path, body);
    return (reply.status() + " " + reply.json().path("error").asText()).strip();
  }

  JsonNode expect(int status, String method, String path, Object body) {
    Http.Reply reply = send(method, path, body);
    assertThat(reply.status()).as("%s %s: %s", method, path, reply.body()).isEqualTo(status);
    return reply.json();
  }

  JsonNode get(String path) {
    return expect(200, "GET", path, "");
  }

  /** Returns the new revision. */
  String put(String id, Object body) {
    return expect(201, "PUT", "/" + id, body).get("rev").asText();
  }

  JsonNode bulk(List<?> documents) {
    return expect(201, "POST", "/_bulk_docs", "{'docs':" + documents + "}");
  }

  List<String> ids(String path) {
    return get(path).get("rows").valueStream().map(row -> row.get("id").asText()).toList();
  }

  @Override
  public void close() {
    expect(200, "DELETE", "", "");
  }
}
