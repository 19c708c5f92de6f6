package dev.halite.server.registry;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.records.RecordCodec;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.LogFollower;
import dev.halite.topology.kafka.TopicKind;
import dev.halite.topology.kafka.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;

/** The topic that holds the registry's changes. This process is its only writer. */
final class RegistryLog implements AutoCloseable {
  private static final RecordCodec<RegistryChange> CODEC =
      RecordCodec.stored("registry change", 1, RegistryChange.class);
  private static final TopicPartition LOG = new TopicPartition("_halite-dev-schemas", 0);
  private static final Duration LIMIT = Duration.ofSeconds(60);

  private final KafkaClients kafka;

  RegistryLog(String bootstrapServers) {
    kafka = new KafkaClients(bootstrapServers, Map.of());
  }

  /** Every change so far. Creates the topic if this is the first start. */
  List<RegistryChange> open() {
    Deadline deadline = Deadline.after(LIMIT);
    if (Waits.forKafka(kafka.admin().listTopics().names(), "list topics", deadline)
        .contains(LOG.topic())) {
      return read(deadline);
    }
    Map<String, String> settings = new HashMap<>(TopicKind.KEPT.required());
    settings.put(
        TopicConfig.MAX_MESSAGE_BYTES_CONFIG, String.valueOf(RecordLimits.MOST_RECORD_BYTES));
    NewTopic topic = new NewTopic(LOG.topic(), 1, (short) 1).configs(settings);
    Waits.forKafka(
        kafka.admin().createTopics(List.of(topic)).all(), "create " + LOG.topic(), deadline);
    return List.of();
  }

  private List<RegistryChange> read(Deadline deadline) {
    List<RegistryChange> changes = new ArrayList<>();
    LogFollower.State state =
        new LogFollower.State(
            record -> changes.add(CODEC.decode(record.value())), changes::clear, cause -> cause);
    try (LogFollower follower =
        new LogFollower(kafka, LOG, "halite-registry", /* lease= */ null, state)) {
      follower.start();
      if (!follower.catchUp(deadline)) {
        deadline.check();
      }
    }
    return changes;
  }

  void append(RegistryChange change) {
    try {
      Waits.forKafka(
          kafka.send(LOG.topic(), LOG.partition(), null, CODEC.encode(change)),
          "store the change",
          Deadline.after(LIMIT));
    } catch (HaliteException failure) {
      throw new RegistryException(RegistryException.STORE_FAILED, failure.getMessage());
    }
  }

  @Override
  public void close() {
    kafka.close();
  }
}
