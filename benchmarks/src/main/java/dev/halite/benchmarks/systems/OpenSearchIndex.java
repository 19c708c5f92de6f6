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
import java.util.UUID;
import org.apache.hc.core5.http.ClassicHttpRequest;

/**
 * An index with explicit mappings and no replica. Kafka keeps the events, so the translog is synced
 * in the background.
 */
public final class OpenSearchIndex implements SearchableTable {
  private static final String DEFINITION =
      "{\"settings\": %s, \"mappings\": {\"dynamic\": \"strict\", \"properties\": %s}}";

  private final OpenSearchTuning tuning;
  private final HttpConnection http;
  private final String index;
  private final OpenSearchQueries queries;
  private final PeerSink sink;

  OpenSearchIndex(
      Testbed testbed, URI server, DatasetSchema schema, OpenSearchTuning tuning, InputTopic topic)
      throws IOException {
    this.tuning = tuning;
    http = new HttpConnection(server);
    index = "/" + topic.name();
    Placeholders placeholders = new Placeholders(schema, topic.name());
    queries = new OpenSearchQueries(placeholders, tuning);
    ObjectNode properties = HttpConnection.JSON.createObjectNode();
    for (Column column : schema.columns()) {
      ObjectNode field = properties.putObject(column.name()).put("type", typeOf(column.kind()));
      if (!column.indexed()) {
        field.put("index", false).put("doc_values", false);
      } else if (column.kind() == DatasetSchema.Kind.TIME) {
        field.put("format", "epoch_millis");
      } else if (tuning == OpenSearchTuning.READS && column.kind() == DatasetSchema.Kind.TEXT) {
        field.put("index_phrases", true);
      } else if (tuning == OpenSearchTuning.READS && column.kind() == DatasetSchema.Kind.KEYWORD) {
        field.put("eager_global_ordinals", true);
      }
    }
    http.json("PUT", index, DEFINITION.formatted(tuning.settings(placeholders), properties));
    sink = new PeerSink(testbed.broker(), topic, () -> new BulkWriter(server, topic.name()));
  }

  @Override
  public void finishLoading() throws IOException {
    if (tuning == OpenSearchTuning.WRITES) {
      http.json("PUT", index + "/_settings", "{\"refresh_interval\": \"100ms\"}");
    } else if (tuning == OpenSearchTuning.READS) {
      mergeToOneSegment();
    }
  }

  @Override
  public void awaitSearchable() throws IOException {
    sink.awaitDelivered();
    http.json("POST", index + "/_refresh", "");
  }

  @Override
  public Call prepare(Question query) {
    ClassicHttpRequest request = queries.requestOf(query, http);
    return () -> {
      byte[] reply = http.send(request);
      return () -> queries.rowsOf(query, HttpConnection.JSON.readTree(reply));
    };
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
    if (tuning == OpenSearchTuning.WRITES) {
      http.json("POST", index + "/_close", "");
      http.json("PUT", index + "/_settings", "{\"codec\": \"best_compression\"}");
      http.json("POST", index + "/_open?wait_for_active_shards=1", "");
    }
    mergeToOneSegment();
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

  private void mergeToOneSegment() throws IOException {
    http.json("POST", index + "/_forcemerge?max_num_segments=1", "");
    http.json("POST", index + "/_refresh", "");
  }

  private static String typeOf(DatasetSchema.Kind kind) {
    return switch (kind) {
      case INTEGER -> "long";
      case REAL -> "double";
      case TIME -> "date";
      case UUID, KEYWORD -> "keyword";
      case TEXT -> "text";
    };
  }
}
