package dev.halite.server.compatibility;

import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestNode;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;

/** The sample's document database, with each kind of index. JSON here has single quotes. */
record SampleDocuments(TestNode node) {
  private static final String MAP = "function(doc) { emit(doc.device, doc.level) }";

  void write() {
    call("PUT", "?partitioned=true&q=1", "");
    call(
        "POST",
        "/_bulk_docs",
        """
        {'docs': [{'_id': 'bridge:1', 'device': 'a', 'level': 3, 'note': 'rust found'},
                  {'_id': 'bridge:2', 'device': 'B', 'level': 4, 'note': 'all well'},
                  {'_id': 'tunnel:1', 'device': 'a', 'level': 5, 'note': 'rust'}]}
        """);
    String revision = call("PUT", "/bridge:gone", "{'device': 'a'}").path("rev").asText();
    call(
        "PUT",
        "/_design/local",
        """
        {'views': {'levels': {'map': '%s'}},
         'indexes': {'notes': {'index': 'function(doc) { index(\\'note\\', doc.note || \\'\\') }'}}}
        """
            .formatted(MAP));
    call(
        "PUT",
        "/_design/global",
        "{'options': {'partitioned': false}, 'views': {'levels': {'map': '%s', 'reduce': '_sum'}}}"
            .formatted(MAP));
    call("POST", "/_index", "{'index': {'fields': ['level']}, 'ddoc': 'fields', 'name': 'level'}");
    call("DELETE", "/bridge:gone?rev=" + revision, "");
  }

  void check() {
    assertThat(get("/bridge:2").path("level").asInt()).isEqualTo(4);
    assertThat(get("/_partition/bridge").path("doc_count").asInt()).isEqualTo(2);
    assertThat(get("/_partition/bridge").path("doc_del_count").asInt()).isEqualTo(1);
    assertThat(get("/_all_docs?startkey=%22b%22").findValuesAsText("id"))
        .containsExactly("bridge:1", "bridge:2", "tunnel:1");
    assertThat(get("/_partition/bridge/_design/local/_view/levels").findValuesAsText("key"))
        .containsExactly("a", "B");
    assertThat(get("/_design/global/_view/levels?group=true").findValuesAsText("value"))
        .containsExactly("8", "4");
    assertThat(
            get("/_partition/bridge/_design/local/_search/notes?q=note:rust")
                .findValuesAsText("id"))
        .containsExactly("bridge:1");
    assertThat(
            call(
                    "POST",
                    "/_partition/bridge/_find",
                    "{'selector': {'level': {'$gt': 3}}, 'allow_fallback': false}")
                .findValuesAsText("_id"))
        .containsExactly("bridge:2");
  }

  /** Revisions go on counting, and old index entries are found and removed. */
  void goOn() {
    assertThat(call("PUT", "/bridge:gone", "{'device': 'B', 'level': 1}").path("rev").asText())
        .startsWith("3-");
    call("DELETE", "/bridge:1?rev=" + get("/bridge:1").path("_rev").asText(), "");

    assertThat(get("/_design/global/_view/levels?group=true").findValuesAsText("value"))
        .containsExactly("5", "5");
  }

  private JsonNode get(String path) {
    return call("GET", path, "");
  }

  /** A node that has just started may not answer for its partitions yet, and does nothing then. */
  private JsonNode call(String method, String path, String body) {
    Http http = node.http().with("Content-Type", "application/json");
    BodyPublisher json = BodyPublishers.ofString(body.replace('\'', '"'));
    Http.Reply reply =
        patiently()
            .pollDelay(Duration.ZERO)
            .until(
                () -> http.send(method, "/cloudant/readings" + path, json),
                answer -> answer.status() != 503);
    assertThat(reply.status()).as(reply.body()).isBetween(200, 299);
    return reply.json();
  }
}
