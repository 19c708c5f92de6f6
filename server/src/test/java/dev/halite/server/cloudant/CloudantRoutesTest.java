package dev.halite.server.cloudant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.couch.Couch;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What HTTP adds to the document API: headers, escaped paths and repeated parameters. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CloudantRoutesTest {
  private final HttpCouch server = HttpCouch.of(TestNode.shared());
  @AutoClose private final Couch db = Couch.partitioned(server);

  @Test
  void aDocumentHasAnEscapedIdAndItsRevisionAsATag() {
    String id = Couch.escaped("gone:a/b c%");
    String first = db.put(id, "{'n':1.10}");
    String path = "/" + db.name() + "/" + id;
    Http.Reply read = server.http().get(path);
    assertThat(read.body())
        .isEqualTo("{\"_id\":\"gone:a/b c%\",\"_rev\":\"" + first + "\",\"n\":1.10}");
    assertThat(read.headers().firstValue("ETag")).contains('"' + first + '"');
    assertThat(server.with("If-None-Match", first).http().get(path).status()).isEqualTo(304);

    db.expect(200, "DELETE", "/" + id + "?rev=" + first, "");
    db.expect(404, "HEAD", "/" + id, "");
  }

  @Test
  void anEmptySegmentOfAPathIsKept() {
    assertThat(db.outcome("GET", "/_partition//_all_docs", "")).isEqualTo("400 illegal_partition");
  }

  @Test
  void everyRepeatOfADrilldownNarrows() {
    db.put(
        "_design/d",
        "{'indexes':{'s':{'index':'function(doc) { index(`a`, doc.a); index(`b`, doc.b) }'}}}");
    db.bulk(
        List.of(
            "{'_id':'p:1','a':1,'b':1}", "{'_id':'p:2','a':1,'b':2}", "{'_id':'p:3','a':2,'b':1}"));
    String both =
        "&drilldown=" + Couch.escaped("[\"a\",1]") + "&drilldown=" + Couch.escaped("[\"b\",1]");

    assertThat(db.ids("/_partition/p/_design/d/_search/s?q=*:*" + both)).containsExactly("p:1");
  }
}
