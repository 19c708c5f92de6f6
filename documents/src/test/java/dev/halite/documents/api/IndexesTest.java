package dev.halite.documents.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.halite.testkit.Unused;
import dev.halite.testkit.couch.Couch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Views and {@code _find} against a plain model, while documents and design documents change. */
class IndexesTest {
  private static final String VIEWS =
      "{'tags':{'map':'function(doc) { doc.tags.forEach(function(tag) { emit([tag, doc.n], doc.n)"
          + " }) }','reduce':'%s'},'dice':{'map':'function(doc) { emit(Math.random()%s) }'}}";

  private final Random random = new Random(8);
  private final Map<String, Stored> model = new TreeMap<>();

  private record Stored(String id, String revision, int n, List<Integer> tags) {}

  private record Entry(int tag, int n, String id) {}

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void indexesFollowTheDocuments(boolean partitioned) {
    try (Couch db = Couch.create(DocumentNode.shared(), Unused.name("documents"), partitioned)) {
      String scope = partitioned ? "/_partition/p1" : "";
      Predicate<Stored> inScope = stored -> !partitioned || stored.id().startsWith("p1:");
      change(db);
      db.put("_design/d", "{'views':" + VIEWS.formatted("_sum", "") + "}");
      db.expect(200, "POST", "/_index", "{'name':'by-n','index':{'fields':['n']}}");
      for (int round = 0; round < 4; round++) {
        change(db);
        List<Stored> documents = model.values().stream().filter(inScope).toList();
        checkViews(db, scope + "/_design/d/_view/", documents);
        checkFind(db, scope, documents);
        assertThat(db.ids("/_all_docs?startkey=%22p%22")).containsExactlyElementsOf(model.keySet());
      }
    }
  }

  @Test
  void changingADesignDocumentRebuildsOnlyWhatChanged() {
    try (Couch db = Couch.partitioned(DocumentNode.shared())) {
      change(db);
      String first = db.put("_design/d", "{'views':" + VIEWS.formatted("_sum", "") + "}");
      JsonNode before = db.get("/_design/d/_info").get("indexes");
      String second =
          db.put("_design/d?rev=" + first, "{'views':" + VIEWS.formatted("_count", ", 5") + "}");
      JsonNode after = db.get("/_design/d/_info").get("indexes");

      assertThat(after.at("/_view~1tags/id")).isEqualTo(before.at("/_view~1tags/id"));
      assertThat(after.at("/_view~1dice/id")).isNotEqualTo(before.at("/_view~1dice/id"));
      assertThat(db.get("/_partition/p1/_design/d/_view/dice").findValuesAsText("value"))
          .containsOnly("5");
      db.expect(200, "DELETE", "/_design/d?rev=" + second, "");
      assertThat(db.outcome("GET", "/_partition/p1/_design/d/_view/dice", ""))
          .isEqualTo("404 not_found");
    }
  }

  @Test
  void aFunctionThatFailsCostsThatDocumentAndAnError() {
    try (Couch db = Couch.partitioned(DocumentNode.shared())) {
      db.put(
          "_design/d",
          "{'options':{'include_design':true},'views':{'v':{'map':'function(doc) { emit(1);"
              + " eval(doc.code) }','reduce':'function(keys, values) { return values.length }'}}}");
      JsonNode written =
          db.bulk(
              List.of(
                  "{'_id':'p:1','code':'throw 1'}",
                  "{'_id':'p:2','code':'for (;;) {}'}",
                  "{'_id':'p:3','code':'for (var a = [];;) a.push(new Array(9999).fill(0))'}",
                  "{'_id':'p:4'}"));
      assertThat(db.get("/_partition/p/_design/d/_view/v"))
          .hasToString("{\"rows\":[{\"key\":null,\"value\":1}],\"index_errors\":3}");

      db.put("p:2?rev=" + written.at("/1/rev").asText(), "{}");
      db.expect(200, "DELETE", "/p:3?rev=" + written.at("/2/rev").asText(), "");
      assertThat(db.ids("/_partition/p/_design/d/_view/v?reduce=false"))
          .containsExactly("p:2", "p:4");
      assertThat(db.get("/_design/d/_info").at("/view_index/errors").asInt()).isEqualTo(1);
    }
  }

  @Test
  void aBatchThatEmitsTooMuchAtOnceIsIndexedInParts() {
    try (Couch db = Couch.create(DocumentNode.shared(), Unused.name("lavish"), false)) {
      db.put(
          "_design/d",
          "{'views':{'v':{'map':'function(doc) { emit(doc._id, `x`.repeat(doc.n)) }',"
              + "'reduce':'_count'}}}");
      db.bulk(
          IntStream.range(0, 300).mapToObj(n -> "{'_id':'%d','n':250000}".formatted(n)).toList());

      assertThat(db.get("/_design/d/_view/v"))
          .hasToString("{\"rows\":[{\"key\":null,\"value\":300}]}");
    }
  }

  /** Every third document runs away, the first of them where only the clock stops it. */
  @Test
  void runawaysDelayTheirSoundNeighboursButNeverCostThem() {
    try (Couch db = Couch.create(DocumentNode.shared(), Unused.name("runaways"), false)) {
      String work =
          "function(doc) { if (doc.n == -2) [].lastIndexOf.call({length: 1e15}, 1);"
              + " for (var i = 0; i != doc.n; i++) {} ";
      db.put(
          "_design/d",
          "{'views':{'v':{'map':'%s emit(i) }'}},'indexes':{'s':{'index':'%s index(`n`, i) }'}}}"
              .formatted(work, work));
      JsonNode written =
          db.bulk(
              IntStream.range(0, 30)
                  .mapToObj(
                      n ->
                          "{'_id':'%d','n':%d}"
                              .formatted(n, n == 0 ? -2 : n % 3 == 0 ? -1 : 10_000))
                  .toList());
      db.expect(200, "DELETE", "/28?rev=" + written.at("/28/rev").asText(), "");
      db.put("27?rev=" + written.at("/27/rev").asText(), "{'n':10000}");

      String[] sound =
          IntStream.range(0, 30)
              .filter(n -> n == 27 || (n % 3 != 0 && n != 28))
              .mapToObj(String::valueOf)
              .toArray(String[]::new);
      assertThat(db.ids("/_design/d/_search/s?q=*:*")).containsExactlyInAnyOrder(sound);
      assertThat(db.ids("/_design/d/_view/v")).containsExactlyInAnyOrder(sound);
      assertThat(db.get("/_design/d/_view/v").path("index_errors").asInt()).isEqualTo(9);
    }
  }

  /** The reduce function gives its longest list of first values, and the count of all. */
  @Test
  void largeValuesAreAllReadAndReducedAFewAtATime() {
    try (Couch db = Couch.partitioned(DocumentNode.shared())) {
      db.put(
          "_design/d",
          "{'views':{'v':{'map':'function(doc) { emit(1, doc.text) }','reduce':'function(keys,"
              + " values, again) { return again ? [Math.max.apply(null, values.map(v => v[0])),"
              + " sum(values.map(v => v[1]))] : [values.length, values.length] }'}}}");
      String text = "x".repeat(400_000);
      db.bulk(
          IntStream.range(0, 12)
              .mapToObj(number -> "{'_id':'p:" + number + "','text':'" + text + "'}")
              .toList());

      assertThat(db.ids("/_partition/p/_all_docs?include_docs=true")).hasSize(12);
      assertThat(db.get("/_partition/p/_design/d/_view/v").at("/rows/0/value"))
          .hasToString("[3,12]");
    }
  }

  private void change(Couch db) {
    List<Stored> edits =
        random
            .ints(120, 0, 200)
            .distinct()
            .mapToObj(
                number ->
                    new Stored(
                        "p" + number % 3 + ":" + number,
                        "",
                        random.nextInt(30),
                        random.ints(random.nextInt(4), 0, 5).boxed().toList()))
            .toList();
    JsonNode results =
        db.bulk(
            edits.stream()
                .map(
                    edit ->
                        "{'_id':'%s',%s'_deleted':%s,'n':%d,'tags':%s}"
                            .formatted(
                                edit.id(),
                                model.containsKey(edit.id())
                                    ? "'_rev':'" + model.get(edit.id()).revision() + "',"
                                    : "",
                                deletes(edit),
                                edit.n(),
                                edit.tags()))
                .toList());
    for (int position = 0; position < edits.size(); position++) {
      Stored edit = edits.get(position);
      Stored stored =
          new Stored(edit.id(), results.get(position).get("rev").asText(), edit.n(), edit.tags());
      model.compute(edit.id(), (id, old) -> deletes(edit) ? null : stored);
    }
  }

  private boolean deletes(Stored edit) {
    return edit.n() % 4 == 0 && model.containsKey(edit.id());
  }

  private static void checkViews(Couch db, String views, List<Stored> documents) {
    List<Entry> entries =
        documents.stream()
            .flatMap(
                stored ->
                    stored.tags().stream().map(tag -> new Entry(tag, stored.n(), stored.id())))
            .sorted(
                Comparator.comparing(Entry::tag).thenComparing(Entry::n).thenComparing(Entry::id))
            .toList();
    assertThat(db.ids(views + "tags?reduce=false"))
        .isEqualTo(entries.stream().map(Entry::id).toList());
    assertThat(db.get(views + "tags?reduce=false&limit=0").get("total_rows").asInt())
        .isEqualTo(entries.size());
    assertThat(
            db.ids(
                views
                    + "tags?reduce=false&descending=true&skip=2&limit=9&startkey="
                    + Couch.escaped("[3,{}]")
                    + "&endkey="
                    + Couch.escaped("[2]")))
        .isEqualTo(
            Lists.reverse(entries).stream()
                .filter(entry -> entry.tag() == 2 || entry.tag() == 3)
                .skip(2)
                .limit(9)
                .map(Entry::id)
                .toList());
    assertThat(db.get(views + "tags?group_level=1&limit=2").findValues("value"))
        .map(JsonNode::asInt)
        .isEqualTo(
            entries.stream()
                .collect(
                    Collectors.groupingBy(
                        Entry::tag, TreeMap::new, Collectors.summingInt(Entry::n)))
                .values()
                .stream()
                .limit(2)
                .toList());
    assertThat(db.ids(views + "dice"))
        .containsExactlyInAnyOrderElementsOf(documents.stream().map(Stored::id).toList());
  }

  private static void checkFind(Couch db, String scope, List<Stored> documents) {
    String query =
        "{'selector':{'n':{'$gt':5},'tags':{'$in':[1]}},'sort':['n'],'limit':4,'bookmark':'%s'}";
    assertThat(
            db.expect(200, "POST", scope + "/_explain", query.formatted(""))
                .at("/index/name")
                .asText())
        .isEqualTo("by-n");
    List<String> found = new ArrayList<>();
    JsonNode page = db.expect(200, "POST", scope + "/_find", query.formatted(""));
    while (!page.get("docs").isEmpty()) {
      found.addAll(page.findValuesAsText("_id"));
      page =
          db.expect(200, "POST", scope + "/_find", query.formatted(page.get("bookmark").asText()));
    }
    assertThat(found)
        .isEqualTo(
            documents.stream()
                .filter(stored -> stored.n() > 5 && stored.tags().contains(1))
                .sorted(Comparator.comparing(Stored::n))
                .map(Stored::id)
                .toList());
  }
}
