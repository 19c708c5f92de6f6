package dev.halite.benchmarks.systems;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.benchmarks.datasets.DatasetSchema;
import dev.halite.benchmarks.datasets.DatasetSchema.Column;
import dev.halite.benchmarks.datasets.Question;
import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.plan.expressions.Expression.Call;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.apache.hc.core5.http.ClassicHttpRequest;

/**
 * An index with explicit mappings and no replica. Kafka keeps the events, so the translog is synced
 * in the background.
 */
public final class OpenSearchIndex implements SearchableTable {
  private static final String DEFINITION =
      """
      {"settings": {"number_of_shards": %d, "number_of_replicas": 0, "refresh_interval": "%s",
                    "translog": {"durability": "async", "flush_threshold_size": "1gb"},
                    "requests.cache.enable": false},
       "mappings": {"dynamic": "strict", "properties": %s}}
      """;

  private final HttpConnection http;
  private final String index;
  private final OpenSearchQueries queries;
  private final PeerSink sink;

  OpenSearchIndex(
      Testbed testbed,
      URI server,
      DatasetSchema schema,
      OpenSearchNode.Layout layout,
      InputTopic topic)
      throws IOException {
    http = new HttpConnection(server);
    index = "/" + topic.name();
    boolean routed = layout.shards() > 1;
    queries = new OpenSearchQueries(new Placeholders(schema, topic.name()), routed);
    ObjectNode properties = HttpConnection.JSON.createObjectNode();
    for (Column column : schema.columns()) {
      ObjectNode field = properties.putObject(column.name()).put("type", typeOf(column.kind()));
      if (!column.indexed()) {
        field.put("index", false).put("doc_values", false);
      } else if (column.kind() == DatasetSchema.Kind.TIME) {
        field.put("format", "epoch_millis");
      } else if (column.kind() == DatasetSchema.Kind.TEXT) {
        // Halite keeps no positions either.
        field.put("index_options", "freqs");
      }
    }
    http.json(
        "PUT", index, DEFINITION.formatted(layout.shards(), layout.refreshInterval(), properties));
    String routingField = routed ? schema.term().name() : null;
    sink =
        new PeerSink(
            testbed.broker(), topic, () -> new BulkWriter(server, topic.name(), routingField));
  }

  @Override
  public void awaitSearchable() throws IOException {
    sink.awaitDelivered();
    http.json("POST", index + "/_refresh", "");
  }

  @Override
  public Call prepare(Question query) {
    return callOf(query, queries.requestOf(query, http));
  }

  /** A timed search scores by each shard's own statistics, which is cheaper but not comparable. */
  @Override
  public List<JsonNode> ask(Question query) throws IOException {
    ClassicHttpRequest request = queries.requestOf(query, http);
    if (query instanceof Question.Text || query instanceof Question.Facets) {
      request.setPath(request.getPath() + "?search_type=dfs_query_then_fetch");
    }
    return callOf(query, request).send().rows();
  }

  private Call callOf(Question query, ClassicHttpRequest request) {
    return () -> {
      byte[] reply = http.send(request);
      return () -> queries.rowsOf(query, HttpConnection.JSON.readTree(reply));
    };
  }

  public void refreshEvery(Duration interval) throws IOException {
    http.json(
        "PUT", index + "/_settings", "{\"refresh_interval\": \"" + interval.toMillis() + "ms\"}");
  }

  /**
   * Merges each shard to one segment, once its retention leases have released replaced documents.
   */
  @Override
  public long mergedBytes() throws IOException {
    Timing.await(
        "OpenSearch's retention leases",
        () -> {
          http.json("POST", index + "/_flush", "");
          for (JsonNode copies :
              http.json("GET", index + "/_stats?level=shards", "")
                  .at("/indices" + index + "/shards")) {
            if (copies.at("/0/retention_leases/leases/0/retaining_seq_no").asLong()
                <= copies.at("/0/seq_no/max_seq_no").asLong()) {
              return false;
            }
          }
          return true;
        });
    http.json("POST", index + "/_forcemerge?max_num_segments=1", "");
    http.json("POST", index + "/_refresh", "");
    http.json("POST", index + "/_flush?force=true", "");
    JsonNode stats = http.json("GET", index + "/_stats/store,docs", "").at("/_all/primaries");
    AnswerChecks.expect("OpenSearch's deleted documents", stats.at("/docs/deleted").asLong(), 0L);
    return stats.at("/store/size_in_bytes").asLong();
  }

  @Override
  public void drop() throws IOException {
    sink.close();
    http.json("DELETE", index, "");
  }

  void disconnect() throws IOException {
    sink.close();
    http.close();
  }

  private static String typeOf(DatasetSchema.Kind kind) {
    return switch (kind) {
      case INTEGER -> "long";
      case REAL -> "double";
      case TIME -> "date";
      case KEYWORD -> "keyword";
      case TEXT -> "text";
    };
  }
}
