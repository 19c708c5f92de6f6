package dev.halite.topology.node;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.TopicIds;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Waits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Detects lost records in the topics that stores are built from. A topic that was deleted and made
 * again (Kafka Streams and brokers recreate topics unasked) has another id than the catalog
 * recorded. A compacted topic that was trimmed no longer starts at offset 0.
 */
record LogIntegrityCheck(Admin admin, TopicNames names, CatalogLog catalog) {
  /** A topic of a table or, if {@code index} is set, of that index. */
  record Log(Table table, @Nullable Index index, String topic, boolean compacted) {
    PipelineId pipeline() {
      return index == null ? PipelineId.of(table) : PipelineId.of(table, index);
    }
  }

  /** How a log has lost records. */
  enum Damage {
    /** Not conclusive: a broker with stale metadata can report an existing topic as missing. */
    MISSING,
    REPLACED,
    TRIMMED
  }

  List<Log> all() {
    List<Log> logs = new ArrayList<>();
    for (Table table : catalog.latest().tables()) {
      logs.add(new Log(table, null, names.changelog(PipelineId.of(table)), true));
      logs.add(new Log(table, null, names.mutations(table), false));
      table.storedIndexes().stream()
          .filter(Index::hasTopic)
          .forEach(
              index ->
                  logs.add(new Log(table, index, names.input(PipelineId.of(table, index)), true)));
    }
    return logs;
  }

  /** Returns the damaged logs among these, with two calls to Kafka. */
  Map<Log, Damage> damageAmong(List<Log> logs, Deadline deadline) {
    Map<String, KafkaFuture<TopicDescription>> topics =
        admin.describeTopics(logs.stream().map(Log::topic).toList()).topicNameValues();
    Map<Log, Damage> damage = new LinkedHashMap<>();
    Map<TopicPartition, Log> compacted = new HashMap<>();
    for (Log log : logs) {
      TopicDescription topic =
          Waits.forKafkaUnless(
                  UnknownTopicOrPartitionException.class,
                  requireNonNull(topics.get(log.topic())),
                  "describe the topic " + log.topic(),
                  deadline)
              .orElse(null);
      if (topic == null) {
        damage.put(log, Damage.MISSING);
      } else if (TopicIds.differ(
          catalog.topicId(log.topic()).orElse(Uuid.ZERO_UUID), topic.topicId())) {
        damage.put(log, Damage.REPLACED);
      } else if (log.compacted()) {
        topic
            .partitions()
            .forEach(each -> compacted.put(new TopicPartition(log.topic(), each.partition()), log));
      }
    }
    Waits.forKafka(
            admin.listOffsets(Maps.asMap(compacted.keySet(), each -> OffsetSpec.earliest())).all(),
            "give the starts of the compacted topics",
            deadline)
        .forEach(
            (partition, start) -> {
              if (start.offset() > 0) {
                damage.put(requireNonNull(compacted.get(partition)), Damage.TRIMMED);
              }
            });
    return damage;
  }
}
