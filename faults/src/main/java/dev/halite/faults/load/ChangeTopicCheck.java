package dev.halite.faults.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import dev.halite.faults.topics.ClusterTopics;
import dev.halite.faults.topics.TopicReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;

/** Compares a side table with its change topic, while nothing is being written. */
record ChangeTopicCheck(ClusterTopics topics, NodeCalls calls) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Returns once the last values of the topic's keys are the table's rows, each once. */
  void awaitMatch(NodeProcess node, String table, String topic) {
    SqlRequest select = NodeCalls.request("SELECT id, tally, n, note FROM " + table).fresh();
    Multiset<String> rows =
        calls
            .untilAnswered(node, "the rows of " + table, client -> client.sql(select))
            .rows()
            .stream()
            .map(String::valueOf)
            .collect(ImmutableMultiset.toImmutableMultiset());
    Map<String, String> published = new HashMap<>();
    try (TopicReader reader = topics.read(topic)) {
      Timeouts.await(
          "the rows of " + table + " in " + topic,
          () -> {
            reader.readToEnd(
                record ->
                    published.compute(
                        record.partition() + ":" + new String(record.key(), UTF_8),
                        (key, earlier) -> record.value() == null ? null : rowOf(record.value())));
            return rows.equals(ImmutableMultiset.copyOf(published.values()));
          });
    } catch (ConditionTimeoutException late) {
      Multiset<String> found = ImmutableMultiset.copyOf(published.values());
      throw new IllegalStateException(
          "%s lacks %d of the %d rows of %s, and has %d others."
              .formatted(
                  topic,
                  Multisets.difference(rows, found).size(),
                  rows.size(),
                  table,
                  Multisets.difference(found, rows).size()),
          late);
    }
  }

  private static String rowOf(byte[] value) {
    try {
      JsonNode row = JSON.readTree(value);
      return Stream.of("id", "tally", "n", "note")
          .map(column -> row.path(column).asText("null"))
          .toList()
          .toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
