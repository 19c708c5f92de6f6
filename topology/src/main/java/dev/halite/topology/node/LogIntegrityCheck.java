package dev.halite.topology.node;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.TopicIds;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Waits;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Detects lost records in the topics that stores are built from. A topic that was deleted and made
 * again (Kafka Streams and brokers recreate topics unasked) has another id than the catalog
 * recorded. A compacted topic that was trimmed no longer starts at offset 0.
 */
record LogIntegrityCheck(Admin admin, TopicNames names, CatalogLog catalog) {
  /** A topic of a pool. */
  record Log(PipelineId pipeline, int shards, String topic, boolean compacted) {}

  /** How a log has lost records. */
  enum Damage {
    /** Not conclusive: a broker with stale metadata can report an existing topic as missing. */
    MISSING,
    REPLACED,
    TRIMMED
  }

  List<Log> all() {
    return catalog.latest().tables().stream()
        .flatMap(Address::allOf)
        .flatMap(this::logsOf)
        .distinct()
        .toList();
  }

  private Stream<Log> logsOf(Address address) {
    PipelineId pool = address.pipeline();
    boolean ofTables = pool.kind() == PipelineId.Kind.TABLE;
    Log input = new Log(pool, address.shards(), names.input(pool), !ofTables);
    return ofTables
        ? Stream.of(new Log(pool, address.shards(), names.changelog(pool), true), input)
        : Stream.of(input);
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
