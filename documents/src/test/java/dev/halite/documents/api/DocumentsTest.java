package dev.halite.documents.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.testkit.couch.Couch;
import dev.halite.testkit.kafka.SharedKafka;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Documents by id, the errors, and the same rows through SQL and a source. Each test has its own
 * partition key.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DocumentsTest {
  private final DocumentNode node = DocumentNode.shared();
  @AutoClose private final Couch db = Couch.partitioned(node);

  @BeforeAll
  void define() {
    db.put("_design/local", "{'views':{'n':{'map':'function(doc) { emit(doc.n) }'}}}");
  }

  @Test
  void aRouteOfTheServerTakesNoFurtherPath() {
    Couch up = new Couch(db.server(), "_up");

    assertThat(up.outcome("GET", "", "")).isEqualTo("200");
    assertThat(up.outcome("GET", "/x", "")).isEqualTo("501 not_implemented");
  }

  @Test
  void ofWritersWithOneRevisionOneWins() {
    String first = db.put("race:x", "{}");
    ExecutorService writers = Executors.newFixedThreadPool(6);
    List<CompletableFuture<String>> outcomes =
        IntStream.range(0, 6)
            .mapToObj(
                n ->
                    CompletableFuture.supplyAsync(
                        () -> db.outcome("PUT", "/race:x?rev=" + first, "{'n':" + n % 2 + "}"),
                        writers))
            .toList();
    assertThat(outcomes)
        .map(CompletableFuture::join)
        .containsOnlyOnce("201")
        .containsOnly("201", "409 conflict");
    writers.shutdown();
    assertThat(db.get("/race:x").get("_rev").asText()).startsWith("2-");
  }

  @Test
  void twoLargeBulksWithTheSameIdsCreateEachDocumentOnce() {
    List<String> documents =
        IntStream.range(0, 3000).mapToObj(n -> "{'_id':'twice:" + n + "'}").toList();
    CompletableFuture<JsonNode> other = CompletableFuture.supplyAsync(() -> db.bulk(documents));
    assertThat(db.bulk(documents).findValues("ok").size() + other.join().findValues("ok").size())
        .isEqualTo(3000);
    assertThat(db.ids("/_partition/twice/_all_docs")).hasSize(2000);
  }

  @Test
  void aDeletedDocumentIsCountedAndItsRevisionsGoOn() {
    String path = "/gone:a";
    String first = db.put(path.substring(1), "{}");

    assertThat(db.outcome("DELETE", path, "")).isEqualTo("409 conflict");
    db.expect(200, "DELETE", path + "?rev=" + first, "");
    assertThat(db.expect(404, "GET", path, "").get("reason").asText()).isEqualTo("deleted");

    assertThat(counts("gone")).containsExactly(0, 1);
    assertThat(db.put(path.substring(1), "{}")).startsWith("3-");
    assertThat(counts("gone")).containsExactly(1, 0);
  }

  @Test
  void sqlReadsAndWritesTheSameDocuments() {
    db.put("sql:a", "{'n':1}");
    sql(
        "UPSERT INTO $ (_partition, _id, doc) VALUES ('sql', 'sql:b', '{\"n\":2}'), ('sql',"
            + " 'sql:c', '{\"n\":3}')");
    sql("UPDATE $ SET doc = '{\"n\":9}' WHERE _id = 'sql:a'");
    sql("DELETE FROM $ WHERE _id = 'sql:c'");

    assertThat(
            sql(
                "SELECT _id, LEFT(_rev, 2), JSON_VALUE(doc, '$.n') FROM $ WHERE _partition = 'sql'"
                    + " ORDER BY _id"))
        .hasToString("[[sql:a, 2-, 9], [sql:b, 1-, 2]]");
    assertThat(db.ids("/_partition/sql/_design/local/_view/n")).containsExactly("sql:b", "sql:a");
    assertThat(counts("sql")).containsExactly(2, 1);
    assertThat(sql("CHECK TABLE $").get(0)).hasToString("[_all_docs, 0, 0, ACTIVE]");
    assertThat(sql("SHOW INDEX FROM $")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          UPSERT INTO $ (_partition, _id, doc) VALUES ('a', 'b:1', '{}')        | must start with the _partition
          UPSERT INTO $ (_partition, _id, doc) VALUES ('a', 'a:1', '[]')        | JSON object
          UPSERT INTO $ (_partition, _id, doc) VALUES ('a', 'a:1', '{"_id":1}') | underscore
          ALTER TABLE $ ADD COLUMN n INT                                        | document database
          DROP INDEX _all_docs ON $                                             | through /cloudant
          SELECT * FROM $ FORCE INDEX ("_design/local/_view/n")                 | design document
          """)
  void sqlCannotBreakTheRules(String statement, String message) {
    assertThatThrownBy(() -> sql(statement)).hasMessageContaining(message);
  }

  @Test
  void aSourceFeedsDocuments() {
    List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
    for (String event :
        List.of(
            "={'_id':'fed:a','n':1,'doc':[1]}",
            "fed:b={'n':2}",
            "fed:c={}",
            "fed:d={}",
            "={'_id':'nocolon'}",
            "fed:b={'_rev':'7-x','n':0}",
            "fed:c=",
            "={'_id':'fed:d','_deleted':true}")) {
      String[] parts = event.replace('\'', '"').split("=", -1);
      records.add(new ProducerRecord<>(db.name(), 0, bytesOrNull(parts[0]), bytesOrNull(parts[1])));
    }
    SharedKafka.topics().send(records);
    sql("CREATE SOURCE feed ON $ WITH (KAFKA_TOPIC = '$')");

    assertThat(
            node.sql(
                "SELECT _id, LEFT(_rev, 2), doc FROM "
                    + db.name()
                    + " WHERE _partition = 'fed' ORDER BY _id",
                /* fresh= */ true))
        .hasToString("[[fed:a, 1-, {\"n\":1,\"doc\":[1]}], [fed:b, 2-, {\"n\":0}]]");
    assertThat(db.ids("/_partition/fed/_design/local/_view/n")).containsExactly("fed:b", "fed:a");
    assertThat(sql("SHOW REJECTS FROM $").toString()).contains("partition:id");
    sql("DROP SOURCE feed ON $");
  }

  @Test
  void aBulkReadTellsAnIllegalIdFromAMissingOne() {
    JsonNode results =
        db.expect(
                200,
                "POST",
                "/_bulk_get",
                "{'docs':[{'id':'nocolon'},{'id':'a:'},{'id':'no:one'}]}")
            .get("results");

    assertThat(results.at("/0/docs/0/error").toString().replace('"', '\''))
        .isEqualTo(
            "{'error':'illegal_docid','reason':'Doc id must be of form"
                + " partition:id','id':'nocolon','rev':null}");
    assertThat(results.at("/1/docs/0/error/reason").asText())
        .isEqualTo("Document id must not be empty");
    assertThat(results.at("/2/docs/0/error/error").asText()).isEqualTo("not_found");
  }

  @Test
  void anExplanationNamesItsPartition() {
    String query = "{'selector':{'a':1}}";

    assertThat(
            db.expect(200, "POST", "/_partition/a/_explain", query)
                .at("/mrargs/partition")
                .asText())
        .isEqualTo("a");
    assertThat(db.expect(200, "POST", "/_explain", query).at("/mrargs/partition").isNull())
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          PUT  |                                             |                                    | 412 file_exists
          PUT  | x?partitioned=maybe                         |                                    | 400 bad_request
          PUT  | X                                           |                                    | 400 illegal_database_name
          GET  | x                                           |                                    | 404 not_found
          PUT  | /nocolon                                    | {}                                 | 400 illegal_docid
          PUT  | /a:_b                                       | {}                                 | 400 illegal_docid
          PUT  | /a:b                                        | {                                  | 400 bad_request
          PUT  | /a:b                                        | {'a':'\\ud800'}                    | 400 bad_request
          PUT  | /a:b                                        | []                                 | 400 bad_request
          PUT  | /a:b                                        | {'_rev':'x'}                       | 400 bad_request
          PUT  | /a:b                                        | {'_x':1}                           | 400 doc_validation
          PUT  | /a:b                                        | {'_attachments':{'a':{}}}          | 501 not_implemented
          GET  | /_changes                                   |                                    | 501 not_implemented
          POST | /_bulk_docs                                 | {'docs':[{'_id':'a:b'},{'_id':':b'}]} | 400 illegal_docid
          POST | /_bulk_docs                                 | {'docs':[],'new_edits':false}      | 501 not_implemented
          POST | /_bulk_docs                                 | {'docs':[{'_id':'a:b'}],'all_or_nothing':true} | 501 not_implemented
          GET  | /_all_docs?partition=a                      |                                    | 400 bad_request
          GET  | /_bulk_docs                                 |                                    | 405 method_not_allowed
          GET  | /_partition/_a                              |                                    | 400 illegal_partition
          GET  | /_partition/a:b/_all_docs                   |                                    | 400 illegal_partition
          GET  | /_partition/a/_all_docs?limit=2001          |                                    | 400 query_parse_error
          GET  | /_all_docs?startkey=a                       |                                    | 400 bad_request
          GET  | /_design/local/_view/n                      |                                    | 400 query_parse_error
          GET  | /_partition/a/_design/local/_view/m         |                                    | 404 not_found
          GET  | /_partition/a/_design/local/_view/n?group=true |                                 | 400 query_parse_error
          PUT  | /_design/d                                  | {'views':{'v':{'map':'function('}}} | 400 compilation_error
          PUT  | /_design/d                                  | {'views':{'v':{}}}                 | 400 invalid_design_doc
          PUT  | /_design/d                                  | {'validate_doc_update':''}         | 501 not_implemented
          PUT  | /_design/d                                  | {'options':{'include_design':true,'partitioned':false}} | 501 not_implemented
          PUT  | /_design/local                              | {}                                 | 409 conflict
          POST | /_find                                      | {}                                 | 400 missing_required_key
          POST | /_find                                      | {'selector':{'a':{'$no':1}}}       | 400 invalid_operator
          POST | /_find                                      | {'selector':{},'sort':['a']}       | 400 no_usable_index
          POST | /_find                                      | {'selector':{},'bookmark':'?'}     | 400 invalid_bookmark
          POST | /_find                                      | {'selector':{'a':1},'allow_fallback':false} | 400 invalid_index
          """)
  void aBadRequestGetsCouchDbsError(String method, String path, String body, String outcome) {
    assertThat(db.outcome(method, Objects.toString(path, ""), Objects.toString(body, "")))
        .isEqualTo(outcome);
    assertThat(db.outcome("GET", "/a:b", "")).isEqualTo("404 not_found");
  }

  @Test
  void aRequestDescribesAtMostAHundredDatabases() {
    Couch info = new Couch(db.server(), "_dbs_info");
    String name = "'" + db.name() + "'";

    assertThat(info.outcome("POST", "", "{'keys':[" + name + "]}")).isEqualTo("200");
    assertThat(info.outcome("POST", "", "{'keys':" + Collections.nCopies(101, name) + "}"))
        .isEqualTo("400 bad_request");
  }

  private List<Integer> counts(String partition) {
    JsonNode info = db.get("/_partition/" + partition);
    return List.of(info.get("doc_count").asInt(), info.get("doc_del_count").asInt());
  }

  private List<List<Object>> sql(String statement) {
    return node.sql(statement.replaceAll("\\$(?!\\.)", db.name()), /* fresh= */ false);
  }

  private static byte[] bytesOrNull(String text) {
    return text.isEmpty() ? null : text.getBytes(UTF_8);
  }
}
