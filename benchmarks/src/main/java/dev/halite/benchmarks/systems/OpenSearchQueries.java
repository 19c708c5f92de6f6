package dev.halite.benchmarks.systems;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.net.UrlEscapers;
import dev.halite.benchmarks.datasets.Question;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.jspecify.annotations.Nullable;

/**
 * The queries in OpenSearch's language: filters do not score, and totals are counted only on
 * demand.
 */
record OpenSearchQueries(Placeholders placeholders, boolean routed) {
  private static final String FILTER =
      """
      {"size": 0, "track_total_hits": true, "query": {"bool": {"filter": [
        {"term": {"$term": %s}}, {"range": {"$number": {"gte": %s, "lte": %s}}}]}}}\
      """;
  private static final String TOP =
      """
      {"size": %d, "track_total_hits": false, "sort": {"$time": "desc"},
       "query": {"bool": {"filter": {"term": {"$term": %s}}}}}\
      """;
  private static final String TEXT =
      """
      {"size": %d, "track_total_hits": false, "query": {"match": {"$text": %s}}}\
      """;
  private static final String FACETS =
      """
      {"size": %d, "track_total_hits": true, "query": {"match": {"$text": %s}}, "aggs": {%s}}\
      """;
  private static final String FACET =
      "\"%1$s\": {\"terms\": {\"field\": \"%1$s\", \"size\": %2$s}}";
  private static final String GROUP =
      """
      {"size": 0, "track_total_hits": false,
       "query": {"bool": {"filter": {"range": {"$time": {"gte": %d, "lte": %d}}}}},
       "aggs": {"terms": {"terms": {"field": "$term", "size": %d},
                          "aggs": {"sum": {"sum": {"field": "$number"}}}}}}\
      """;
  private static final String PROBES =
      """
      {"size": %d, "track_total_hits": false, "stored_fields": "_none_", "sort": "$number",
       "query": {"bool": {"filter": [{"term": {"$term": %s}}, {"range": {"$number": {"gte": %d}}}]}}}\
      """;
  private static final String COUNT = "{\"size\": 0, \"track_total_hits\": true}";

  /** If documents are routed by the term, a read by key must search every shard. */
  private static final String BY_KEY =
      "{\"track_total_hits\": false, \"query\": {\"ids\": {\"values\": [\"%d\"]}}}";

  ClassicHttpRequest requestOf(Question query, HttpConnection http) {
    if (query instanceof Question.Get get) {
      return routed
          ? search(http, null, BY_KEY, get.key())
          : http.request("GET", "/" + placeholders.table() + "/_source/" + get.key(), new byte[0]);
    } else if (query instanceof Question.Filter filter) {
      return search(
          http, filter.term(), FILTER, quoted(filter.term()), filter.low(), filter.high());
    } else if (query instanceof Question.TopN top) {
      return search(http, top.term(), TOP, Question.TopN.ROWS, quoted(top.term()));
    } else if (query instanceof Question.Text text) {
      return search(
          http, null, TEXT, Question.Text.ROWS, quoted(text.first() + " " + text.second()));
    } else if (query instanceof Question.Facets facets) {
      return search(
          http,
          null,
          FACETS,
          Question.Text.ROWS,
          quoted(facets.text().first() + " " + facets.text().second()),
          placeholders.schema().facets().stream()
              .map(column -> FACET.formatted(column, Question.Facets.VALUES))
              .collect(joining(", ")));
    } else if (query instanceof Question.GroupBy group) {
      return search(
          http,
          null,
          GROUP,
          group.from().toEpochMilli(),
          group.to().toEpochMilli(),
          Question.GroupBy.GROUPS);
    } else if (query instanceof Question.Probes probes) {
      return search(
          http,
          Question.Probes.TERM,
          PROBES,
          Question.Probes.ROWS,
          quoted(Question.Probes.TERM),
          probes.from());
    }
    return search(http, null, COUNT);
  }

  List<JsonNode> rowsOf(Question query, JsonNode reply) {
    if (query instanceof Question.Get && !routed) {
      return List.of(reply);
    } else if (query instanceof Question.Filter || query instanceof Question.Count) {
      return List.of(row().set("count", reply.at("/hits/total/value")));
    }
    if (query instanceof Question.Facets facets) {
      List<JsonNode> hits =
          rowsOf(facets.text(), ((ObjectNode) reply).deepCopy().without("aggregations"));
      hits.forEach(hit -> ((ObjectNode) hit).put(Question.Facets.COUNTS, countsOf(reply)));
      return hits;
    }
    List<JsonNode> rows = new ArrayList<>();
    for (JsonNode bucket : reply.at("/aggregations/terms/buckets")) {
      rows.add(
          row()
              .setAll(
                  Map.of(
                      "term",
                      bucket.path("key"),
                      "count",
                      bucket.path("doc_count"),
                      "sum",
                      bucket.at("/sum/value"))));
    }
    for (JsonNode hit : reply.at("/hits/hits")) {
      rows.add(
          hit.path("_source") instanceof ObjectNode source
              ? source.set("_score", hit.path("_score"))
              : row().set(placeholders.schema().number().name(), hit.at("/sort/0")));
    }
    return rows;
  }

  private String countsOf(JsonNode reply) {
    return reply.at("/hits/total/value")
        + placeholders.schema().facets().stream()
            .flatMap(column -> reply.at("/aggregations/" + column + "/buckets").valueStream())
            .map(bucket -> " " + bucket.path("key").asText() + "=" + bucket.path("doc_count"))
            .collect(joining());
  }

  private ClassicHttpRequest search(
      HttpConnection http, @Nullable String term, String template, Object... values) {
    String routing =
        routed && term != null
            ? "?routing=" + UrlEscapers.urlFormParameterEscaper().escape(term)
            : "";
    String body = String.format(Locale.ROOT, placeholders.fill(template), values);
    return http.request(
        "POST", "/" + placeholders.table() + "/_search" + routing, body.getBytes(UTF_8));
  }

  private static ObjectNode row() {
    return HttpConnection.JSON.createObjectNode();
  }

  private static String quoted(String text) {
    return TextNode.valueOf(text).toString();
  }
}
