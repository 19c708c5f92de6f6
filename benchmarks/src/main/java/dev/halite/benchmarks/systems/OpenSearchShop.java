package dev.halite.benchmarks.systems;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.benchmarks.datasets.GeneratedGoods.SearchKind;
import dev.halite.benchmarks.datasets.GeneratedGoods.ShopSearch;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.Testbed;
import java.io.IOException;
import java.util.List;

/**
 * The goods in one shard. Each text has a second, unstemmed field for prefixes and typos, which
 * also indexes short prefixes, and the facets' ordinals are built ahead.
 */
public final class OpenSearchShop implements ShopIndex {
  private static final String TEXT =
      """
      {"type": "text", "analyzer": "english",
       "fields": {"typed": {"type": "text", "index_prefixes": {"min_chars": 1, "max_chars": 5}}}}\
      """;
  private static final String DEFINITION =
      """
      {"settings": {"number_of_shards": 1, "number_of_replicas": 0, "translog": {"durability": "async"}, "requests.cache.enable": false},
       "mappings": {"dynamic": "strict", "properties": {"id": {"type": "long"}, "price": {"type": "integer"},
         "name": %1$s, "info": %1$s, "brand": %2$s, "tags": %2$s,
         "attrs": {"properties": {"color": %2$s, "size": {"properties": {"ml": {"type": "integer"}}}}}}}}
      """
          .formatted(TEXT, "{\"type\": \"keyword\", \"eager_global_ordinals\": true}");
  private static final String STEMMED =
      """
      {"multi_match": {"query": "%s", "type": "%s", "fields": ["name^3", "info"], "tie_breaker": 0.25}}\
      """;
  private static final String FUZZY =
      """
      {"multi_match": {"query": "%s", "fuzziness": "AUTO", "fields": ["name.typed^3", "info.typed"]}}\
      """;
  private static final String PREFIX =
      """
      {"dis_max": {"queries": [{"prefix": {"name.typed": {"value": "%1$s", "boost": 3}}}, {"prefix": {"info.typed": "%1$s"}}]}}\
      """;
  private static final String BOTH = "{\"bool\": {\"must\": [%s, %s]}}";
  private static final String EITHER = "{\"bool\": {\"should\": [%s, %s]}}";
  private static final List<String> FACETS = List.of("brand", "tags", "attrs.color");

  private final HttpConnection http;
  private final String index;
  private final PeerSink sink;

  public OpenSearchShop(Testbed testbed, OpenSearchNode node, InputTopic topic) throws IOException {
    http = new HttpConnection(node.url());
    index = "/" + topic.name();
    http.json("PUT", index, DEFINITION);
    sink = new PeerSink(testbed.broker(), topic, () -> new BulkWriter(node.url(), topic.name()));
  }

  @Override
  public void awaitSearchable() throws IOException {
    sink.awaitDelivered();
    http.json("POST", index + "/_refresh", "");
  }

  @Override
  public void search(ShopSearch search) throws IOException {
    http.send(
        http.request(
            "POST",
            index + "/_search",
            body(search, search.kind() == SearchKind.FACETS).getBytes(UTF_8)));
  }

  @Override
  public Matches count(ShopSearch search) throws IOException {
    JsonNode reply = http.json("POST", index + "/_search", body(search, true));
    return new Matches(
        reply.at("/hits/total/value").asLong(),
        FACETS.stream()
            .map(
                facet ->
                    reply
                        .path("aggregations")
                        .path(facet)
                        .path("buckets")
                        .valueStream()
                        .map(bucket -> bucket.path("doc_count").asLong())
                        .toList())
            .toList());
  }

  @Override
  public void close() throws IOException {
    sink.close();
    http.close();
  }

  private static String body(ShopSearch search, boolean withTotal) {
    String first = search.words().get(0);
    String last = search.words().get(search.words().size() - 1);
    String query =
        switch (search.kind()) {
          case PHRASE -> STEMMED.formatted(first + " " + last, "phrase");
          case TYPOS -> BOTH.formatted(wordOr(FUZZY, first), wordOr(FUZZY, last));
          case KEYSTROKE -> BOTH.formatted(word(first), wordOr(PREFIX, last));
          case FACETS -> word(first);
        };
    String facets =
        search.kind() != SearchKind.FACETS
            ? ""
            : FACETS.stream()
                .map(facet -> "\"%1$s\": {\"terms\": {\"field\": \"%1$s\"}}".formatted(facet))
                .collect(joining(", "));
    return "{\"size\": %d, \"track_total_hits\": %s, \"query\": %s, \"aggs\": {%s}}"
        .formatted(HITS, withTotal, query, facets);
  }

  private static String word(String word) {
    return STEMMED.formatted(word, "best_fields");
  }

  private static String wordOr(String template, String word) {
    return EITHER.formatted(word(word), template.formatted(word));
  }
}
