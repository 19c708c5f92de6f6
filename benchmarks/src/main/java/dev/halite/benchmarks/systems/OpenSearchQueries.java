package dev.halite.benchmarks.systems;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.halite.benchmarks.datasets.Question;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hc.core5.http.ClassicHttpRequest;

/**
 * The queries in OpenSearch's language: filters do not score, and totals are counted only on
 * demand.
 */
record OpenSearchQueries(Placeholders placeholders, OpenSearchTuning tuning) {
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
      {"size": %d, "track_total_hits": false, "query": {"%s": {"$text": %s}}}\
      """;
  private static final String FACETS =
      """
      {"size": %d, "track_total_hits": true, "query": {"match": {"$text": %s}}, "aggs": {%s}}\
      """;
  private static final String FACET =
      "\"%1$s\": {\"terms\": {\"field\": \"%1$s\", \"size\": %2$s$exact}}";
  private static final String IN_TIME =
      """
      {"size": 0, "track_total_hits": false,
       "query": {"range": {"$time": {"gte": %d, "lte": %d}}}, "aggs": {"result": %s}}\
      """;
  private static final String GROUP =
      """
      {"terms": {"field": "$term", "size": %s$exact}, "aggs": {"sum": {"sum": {"field": "$number"}}}}\
      """;
  private static final String COMPUTED =
      """
      {"terms": {"field": "$term", "size": %s$exact, "order": {"sum": "desc"}},
       "aggs": {"sum": {"sum": {"script": {"lang": "%s", "source": "%s"}}}}}\
      """;
  private static final String PRODUCT = "doc['$number'].value * doc['$factor'].value";
  private static final String HISTOGRAM =
      """
      {"date_histogram": {"field": "$time", "fixed_interval": "1d", "min_doc_count": 1}}\
      """;
  private static final String DISTINCT = "{\"cardinality\": {\"field\": \"$counted\"%s}}";
  private static final String PROBES =
      """
      {"size": %d, "track_total_hits": false, "stored_fields": "_none_", "sort": "$number",
       "query": {"bool": {"filter": [{"term": {"$term": %s}}, {"range": {"$number": {"gte": %d}}}]}}}\
      """;
  private static final String COUNT = "{\"size\": 0, \"track_total_hits\": true}";

  ClassicHttpRequest requestOf(Question query, HttpConnection http) {
    String index = "/" + placeholders.table();
    return query instanceof Question.Get get
        ? http.request("GET", index + "/_source/" + get.key(), new byte[0])
        : http.request("POST", index + "/_search", bodyOf(query).getBytes(UTF_8));
  }

  List<JsonNode> rowsOf(Question query, JsonNode reply) {
    JsonNode result = reply.at("/aggregations/result");
    if (query instanceof Question.Get) {
      return List.of(reply);
    } else if (query instanceof Question.Filter || query instanceof Question.Count) {
      return List.of(row().set("count", reply.at("/hits/total/value")));
    } else if (query instanceof Question.Distinct) {
      return List.of(row().set("count", result.path("value")));
    } else if (!result.isMissingNode()) {
      return result.path("buckets").valueStream().map(bucket -> groupOf(query, bucket)).toList();
    }
    List<JsonNode> rows = new ArrayList<>();
    for (JsonNode hit : reply.at("/hits/hits")) {
      ObjectNode row =
          hit.path("_source") instanceof ObjectNode source
              ? source.set("_score", hit.path("_score"))
              : row().set(placeholders.schema().number().name(), hit.at("/sort/0"));
      rows.add(
          query instanceof Question.Facets
              ? row.put(Question.Facets.COUNTS, countsOf(reply))
              : row);
    }
    return rows;
  }

  private String bodyOf(Question query) {
    boolean tuned = tuning != OpenSearchTuning.DEFAULTS;
    if (query instanceof Question.Filter filter) {
      return fill(FILTER, quoted(filter.term()), filter.low(), filter.high());
    } else if (query instanceof Question.TopN top) {
      return fill(TOP, Question.TopN.ROWS, quoted(top.term()));
    } else if (query instanceof Question.Text text) {
      return fill(TEXT, Question.Text.ROWS, "match", quoted(text.first() + " " + text.second()));
    } else if (query instanceof Question.Phrase phrase) {
      return fill(TEXT, Question.Text.ROWS, "match_phrase", quoted(phrase.words()));
    } else if (query instanceof Question.Facets facets) {
      return fill(
          FACETS,
          Question.Text.ROWS,
          quoted(facets.text().first() + " " + facets.text().second()),
          placeholders.schema().facets().stream()
              .map(column -> fill(FACET, column, Question.Facets.VALUES))
              .collect(joining(", ")));
    } else if (query instanceof Question.GroupBy group) {
      return inTime(group.from(), group.to(), fill(GROUP, Question.GroupBy.GROUPS));
    } else if (query instanceof Question.Histogram days) {
      return inTime(days.from(), days.to(), fill(HISTOGRAM));
    } else if (query instanceof Question.Distinct distinct) {
      return inTime(
          distinct.from(),
          distinct.to(),
          fill(DISTINCT, tuned ? ", \"execution_hint\": \"ordinals\"" : ""));
    } else if (query instanceof Question.Computed sums) {
      // Painless fails on a missing value, which Lucene's expressions read as 0.
      String guard = tuned ? "" : "doc['$number'].empty || doc['$factor'].empty ? 0 : ";
      return inTime(
          sums.from(),
          sums.to(),
          fill(
              COMPUTED,
              Question.GroupBy.GROUPS,
              tuned ? "expression" : "painless",
              fill(guard + PRODUCT)));
    }
    return query instanceof Question.Probes probes
        ? fill(PROBES, Question.Probes.ROWS, quoted(Question.Probes.TERM), probes.from())
        : COUNT;
  }

  private JsonNode groupOf(Question query, JsonNode bucket) {
    boolean byDay = query instanceof Question.Histogram;
    ObjectNode group =
        row().set(byDay ? placeholders.schema().time().name() : "term", bucket.path("key"));
    if (!(query instanceof Question.Computed)) {
      group.set("count", bucket.path("doc_count"));
    }
    return byDay ? group : group.set("sum", bucket.at("/sum/value"));
  }

  private String countsOf(JsonNode reply) {
    return reply.at("/hits/total/value")
        + placeholders.schema().facets().stream()
            .flatMap(column -> reply.at("/aggregations/" + column + "/buckets").valueStream())
            .map(bucket -> " " + bucket.path("key").asText() + "=" + bucket.path("doc_count"))
            .collect(joining());
  }

  private String inTime(Instant from, Instant to, String aggregation) {
    return fill(IN_TIME, from.toEpochMilli(), to.toEpochMilli(), aggregation);
  }

  /**
   * Slices keep only their own commonest terms unless they are told to keep all, and then miscount.
   */
  private String fill(String template, Object... values) {
    String exact = tuning == OpenSearchTuning.WRITES ? ", \"shard_size\": 65536" : "";
    return String.format(Locale.ROOT, placeholders.fill(template).replace("$exact", exact), values);
  }

  private static ObjectNode row() {
    return HttpConnection.JSON.createObjectNode();
  }

  private static String quoted(String text) {
    return TextNode.valueOf(text).toString();
  }
}
