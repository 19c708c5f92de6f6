package dev.halite.server.cloudant;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.couch.Couch;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Sends the same seeded requests to Halite and to the CouchDB at {@code COUCHDB_URL}, in which it
 * creates and deletes databases of its own. The property {@code seed} gives other requests.
 */
@EnabledIfEnvironmentVariable(named = "COUCHDB_URL", matches = ".+")
class CouchDbDifferentialTest {
  private static final int ROUNDS = 4;
  private static final int QUERIES_A_ROUND = 150;
  private static final String VIEWS =
      """
      {'x':{'map':'function(doc) { emit(doc.x, doc.y) }','reduce':'_count'},
       'pair':{'map':'function(doc) { if (doc.n !== undefined) emit([doc.y, doc.n], doc.n / 2) }','reduce':'_stats'},
       'tags':{'map':'function(doc) { doc.tags.forEach(function(tag, at) { emit([tag, at], [1, at]) }) }','reduce':'_sum'},
       'twice':{'map':'function(doc) { emit(doc.y, 2); emit(doc.y, 2) }','reduce':'%s'}}\
      """;

  /**
   * Texts for people, figures that depend on how a server stores things, and what only one gives.
   */
  private static final Set<String> NOT_COMPARED =
      Set.of("reason", "warning", "bookmark", "offset", "sizes", "ref", "index_errors");

  private final long seed = Long.getLong("seed", 1);
  private final Random random = new Random(seed);
  private final SoftAssertions softly = new SoftAssertions();
  private final List<Side> sides = new ArrayList<>();

  /** Revisions and bookmarks differ, so each server is sent its own. */
  private record Side(Couch database, Map<String, String> revisions, Map<String, String> stale) {
    Side(Couch database) {
      this(database, new HashMap<>(), new HashMap<>());
    }

    String revision(String id, boolean current) {
      String revision = (current ? revisions : stale).get(id);
      return revision == null ? "" : "'_rev':'" + revision + "',";
    }

    void remember(JsonNode result) {
      if (result.has("ok")) {
        stale.put(
            result.get("id").asText(),
            revisions.put(result.get("id").asText(), result.get("rev").asText()));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void bothGiveTheSameStatusesRowsAndOrder(boolean partitioned) {
    String name = "differential-" + UUID.randomUUID();
    try (Couch expected = Couch.create(couchDb(), name, partitioned);
        Couch actual = Couch.create(HttpCouch.of(TestNode.shared()), name, partitioned)) {
      sides.addAll(List.of(new Side(expected), new Side(actual)));
      RandomRequests requests = new RandomRequests(random, partitioned);
      write(requests);
      define(false);
      if (partitioned) {
        define(true);
      }
      for (int round = 0; round < ROUNDS; round++) {
        for (int query = 0; query < QUERIES_A_ROUND; query++) {
          query(
              requests,
              partitioned && random.nextBoolean()
                  ? "/_partition/" + Couch.escaped(requests.oneOf(RandomRequests.PARTITIONS))
                  : "");
        }
        write(requests);
      }
    }
    softly.assertAll();
  }

  private void define(boolean partitioned) {
    // CouchDB fails on JavaScript that reduces a partitioned view.
    String views =
        VIEWS.formatted(partitioned ? "_sum" : "function(keys, values) { return sum(values) }");
    compare(
        "PUT",
        "/_design/" + partitioned,
        side -> "{'options':{'partitioned':" + partitioned + "},'views':" + views + "}");
    Map.of("n", "['n']", "yn", "['y','n']")
        .forEach(
            (name, fields) ->
                compare(
                    "POST",
                    "/_index",
                    side ->
                        "{'ddoc':'"
                            + name
                            + partitioned
                            + "','name':'"
                            + name
                            + "','partitioned':"
                            + partitioned
                            + ",'index':{'fields':"
                            + fields
                            + "}}"));
  }

  private void write(RandomRequests requests) {
    List<Function<Side, String>> edits =
        Stream.generate(requests::id).limit(70).distinct().map(id -> edit(id, requests)).toList();
    compare(
        "POST",
        "/_bulk_docs",
        side -> "{'docs':" + edits.stream().map(edit -> edit.apply(side)).toList() + "}");
    for (int single = 0; single < 20; single++) {
      String id = requests.id();
      compare("PUT", "/" + Couch.escaped(id), edit(id, requests));
      compare(
          requests.oneOf(List.of("GET", "GET", "DELETE")),
          "/" + Couch.escaped(requests.id()),
          side -> "");
    }
  }

  private Function<Side, String> edit(String id, RandomRequests requests) {
    int kind = random.nextInt(10);
    String members = random.nextInt(6) == 0 ? "'_deleted':true," : requests.members();
    return side ->
        "{" + (kind < 2 ? "" : side.revision(id, kind > 2)) + members + "'_id':'" + id + "'}";
  }

  private void query(RandomRequests requests, String scope) {
    String view = requests.oneOf(List.of("x", "pair", "tags", "twice"));
    boolean arrayKeys = view.equals("pair") || view.equals("tags");
    String path = scope + "/_design/" + !scope.isEmpty() + "/_view/" + view;
    switch (random.nextInt(12)) {
      case 0 -> post(scope + "/_all_docs", requests.allDocuments());
      case 1 -> {
        post(
            "/_all_docs",
            "{'include_docs':true,'keys':['" + requests.id() + "','" + requests.id() + "']}");
        compare("GET", scope.isEmpty() ? "/_design_docs" : scope, side -> "");
      }
      case 2, 3, 4 -> post(path, requests.view(arrayKeys));
      case 5, 6 -> {
        String reduction = requests.reduction(arrayKeys);
        // Within a partition, CouchDB 3.3 finds no groups for `keys`.
        if (scope.isEmpty() || !reduction.contains("'keys'")) {
          post(path, reduction);
        }
      }
      default -> {
        String members = requests.find();
        Map<Side, JsonNode> first = compare("POST", scope + "/_find", side -> "{" + members + "}");
        if (first.values().stream().allMatch(page -> !page.path("docs").isEmpty())) {
          compare(
              "POST",
              scope + "/_find",
              side -> "{" + members + ",'bookmark':" + first.get(side).get("bookmark") + "}");
        }
      }
    }
  }

  private void post(String path, String body) {
    compare("POST", path, side -> body);
  }

  private Map<Side, JsonNode> compare(String method, String path, Function<Side, String> body) {
    IdentityHashMap<Side, JsonNode> replies = new IdentityHashMap<>();
    List<String> seen = new ArrayList<>();
    String subject = "seed " + seed + ": " + method + " " + path + " " + body.apply(sides.get(0));
    for (Side side : sides) {
      Couch.Reply reply = side.database().send(method, path, body.apply(side));
      JsonNode json = reply.json();
      (json.isArray() ? json.valueStream() : Stream.of(json)).forEach(side::remember);
      if (path.startsWith("/_partition") && json instanceof ObjectNode page) {
        // There CouchDB counts the whole shard.
        page.remove("total_rows");
      }
      replies.put(side, json);
      seen.add(reply.status() + " " + comparable(json));
    }
    // CouchDB's planner crashes on some selectors, which leaves nothing to compare with.
    if (!(path.endsWith("/_find") && seen.get(0).startsWith("500"))) {
      softly.assertThat(seen.get(1)).as(subject).isEqualTo(seen.get(0));
    }
    return replies;
  }

  /** With members in order, every number as a double, and revisions as their generations. */
  private static Object comparable(JsonNode json) {
    if (json.isObject()) {
      Map<String, Object> members = new TreeMap<>();
      json.forEachEntry((name, value) -> members.put(name, comparable(value)));
      members.keySet().removeAll(NOT_COMPARED);
      return members;
    } else if (json.isArray()) {
      return json.valueStream().map(CouchDbDifferentialTest::comparable).toList();
    }
    return json.isNumber()
        ? json.doubleValue()
        : json.toString().replaceFirst("-\\p{XDigit}{32}", "");
  }

  private static HttpCouch couchDb() {
    URI url = URI.create(System.getenv("COUCHDB_URL"));
    HttpCouch server =
        HttpCouch.at(
            URI.create(url.toString().replaceFirst("//[^/]*@", "//").replaceFirst("/$", "")));
    return url.getUserInfo() == null ? server : server.basic(url.getUserInfo());
  }
}
