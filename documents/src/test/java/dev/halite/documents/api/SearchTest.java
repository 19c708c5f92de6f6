package dev.halite.documents.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.testkit.couch.Couch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.index.memory.MemoryIndex;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.Query;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text is compared with what Lucene itself finds, and numbers with a plain filter. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SearchTest {
  private static final String GLOBAL = "/_design/global/_search/s";
  private static final String LOCAL = "/_partition/p1/_design/local/_search/s";
  private static final List<String> WORDS =
      List.of("red", "read", "Reed", "blue", "mug", "mugs", "tea", "the", "café", "o.k");

  private final Analyzer analyzer = new StandardAnalyzer(EnglishAnalyzer.ENGLISH_STOP_WORDS_SET);
  @AutoClose private final Couch db = Couch.partitioned(DocumentNode.shared());
  private final List<Item> items = new ArrayList<>();

  private record Item(String id, String text, String kind, double price) {}

  @BeforeAll
  void fill() {
    String indexes =
        "'indexes':{'s':{'analyzer':{'name':'perfield','fields':{'shelf':'keyword'}},'index':'function(doc)"
            + " { index(`default`, doc.text); index(`kind`, doc.kind, {store: true});"
            + " index(`shelf`, `A ` + doc.kind); index(`price`, doc.price, {store: true});"
            + " index(`dear`, doc.price > 50) }'}}";
    db.put("_design/local", "{" + indexes + "}");
    Random random = new Random(3);
    for (int number = 0; number < 90; number++) {
      String text =
          random
              .ints(1 + random.nextInt(5), 0, WORDS.size())
              .mapToObj(WORDS::get)
              .collect(Collectors.joining(" "));
      items.add(
          new Item(
              "p" + number % 3 + ":" + number,
              text,
              WORDS.get(3 + random.nextInt(3)),
              random.nextInt(400) / 2.0 - 40));
    }
    db.bulk(
        items.stream()
            .map(
                item ->
                    "{'_id':'%s','text':'%s','kind':'%s','price':%s}"
                        .formatted(item.id(), item.text(), item.kind(), item.price()))
            .toList());
    db.put("_design/global", "{'options':{'partitioned':false}," + indexes + "}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "*:*",
        "red",
        "RED mug",
        "red AND mug",
        "+tea -kind:mug",
        "-red",
        "the",
        "mug NOT (red OR blue)",
        "re*",
        "r?ed",
        "red~1",
        "/re+d/",
        "\"red mug\"",
        "\"red mug\"~3",
        "\"red the mug\"",
        "tea -\"blue tea\"",
        "kind:[blue TO mug}",
        "kind:(blue^3 mugs) AND café",
        "o.k"
      })
  void textIsFoundAsLuceneFindsIt(String text) throws ParseException {
    Query query = new QueryParser("default", analyzer).parse(text);
    check(
        text,
        item -> {
          MemoryIndex index = new MemoryIndex();
          index.addField("default", item.text(), analyzer);
          index.addField("kind", item.kind(), analyzer);
          return index.search(query) > 0;
        });
  }

  @Test
  void numbersBooleansAndKeywordsKeepTheirTypes() {
    double price = items.get(1).price();
    check("price:[-10 TO 99.5}", item -> item.price() >= -10 && item.price() < 99.5);
    check("price:{17 TO 31]", item -> item.price() > 17 && item.price() <= 31);
    check(
        "price:[100 TO Infinity] OR price:[* TO 0]",
        item -> item.price() >= 100 || item.price() <= 0);
    check("price:" + QueryParser.escape(String.valueOf(price)), item -> item.price() == price);
    check("dear:true AND shelf:\"A mug\"", item -> item.price() > 50 && item.kind().equals("mug"));
  }

  @Test
  void hitsAreSortedAndCounted() {
    assertThat(allPages(GLOBAL + "?q=*:*&sort=" + Couch.escaped("[\"kind<string>\",\"-price\"]")))
        .isEqualTo(
            items.stream()
                .sorted(
                    Comparator.comparing(Item::kind)
                        .thenComparing(item -> -item.price())
                        .thenComparing(Item::id))
                .map(Item::id)
                .toList());
    JsonNode reply =
        db.expect(
            200,
            "POST",
            GLOBAL,
            "{'query':'kind:blue^9"
                + " kind:mug','limit':1,'include_docs':true,'counts':['kind'],'ranges':{'price':{'low':'[-Infinity"
                + " TO 0}'}}}");
    assertThat(reply.at("/rows/0/fields/kind").asText())
        .isEqualTo("blue")
        .isEqualTo(reply.at("/rows/0/doc/kind").asText());
    assertThat(reply.at("/counts/kind/mug").asLong())
        .isEqualTo(items.stream().filter(item -> item.kind().equals("mug")).count());
    assertThat(reply.at("/ranges/price/low").asLong())
        .isEqualTo(
            items.stream().filter(item -> !item.kind().equals("mugs") && item.price() < 0).count());
  }

  @Test
  void everyDrilldownNarrows() {
    String both = Couch.escaped("[[\"kind\",\"mug\"],[\"dear\",true]]");

    assertThat(allPages(GLOBAL + "?q=*:*&drilldown=" + both))
        .containsExactlyInAnyOrderElementsOf(
            items.stream()
                .filter(item -> item.kind().equals("mug") && item.price() > 50)
                .map(Item::id)
                .toList());
  }

  @Test
  void aWriteIsFoundAtOnceAndADeleteIsNot() {
    String revision = db.put("p1:new", "{'text':'teapot','kind':'x','price':1}");
    assertThat(db.ids(LOCAL + "?q=teapot")).containsExactly("p1:new");
    db.expect(200, "DELETE", "/p1:new?rev=" + revision, "");
    assertThat(db.ids(GLOBAL + "?q=teapot")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/_design/local/_search/s?q=a",
        "/_partition/p1" + GLOBAL + "?q=a",
        GLOBAL + "?q=(a",
        GLOBAL + "?q=/a%7B999999999%7D/"
      })
  void aWrongScopeOrSyntaxIsRefused(String path) {
    assertThat(db.outcome("GET", path, "")).isEqualTo("400 bad_request");
  }

  private void check(String query, Predicate<Item> matches) {
    List<String> expected = items.stream().filter(matches).map(Item::id).toList();
    String asked = "?q=" + Couch.escaped(query);
    assertThat(allPages(GLOBAL + asked)).as(query).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(db.get(GLOBAL + asked).get("total_rows").asInt()).isEqualTo(expected.size());
    assertThat(allPages(LOCAL + asked))
        .as(query)
        .containsExactlyInAnyOrderElementsOf(
            expected.stream().filter(id -> id.startsWith("p1:")).toList());
  }

  private List<String> allPages(String path) {
    List<String> ids = new ArrayList<>();
    for (JsonNode page = db.get(path);
        !page.get("rows").isEmpty();
        page = db.get(path + "&bookmark=" + page.get("bookmark").asText())) {
      ids.addAll(page.findValuesAsText("id"));
    }
    return ids;
  }
}
