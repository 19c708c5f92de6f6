package dev.halite.topology.changes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Sources;
import dev.halite.serdes.changes.ChangeEncoder;
import dev.halite.serdes.changes.ChangeRecord;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Topics;
import dev.halite.topology.rejects.RefusedRow;
import dev.halite.topology.rejects.StoredReject;
import java.time.Duration;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.jspecify.annotations.Nullable;

/** A change topic that is ready for the rows of one version of its table. Thread-safe. */
final class ChangeTarget {
  private static final Duration LIMIT = Duration.ofSeconds(5);

  /** An upper bound on what Kafka adds to a record that is alone in its batch. */
  private static final int FRAMING_BYTES = 1 << 10;

  private final Table table;
  private final String topic;
  private final Opener opener;
  private final int topicRecordBytes;
  private final ChangeEncoder encoder;

  /** What it takes to prepare a change topic. */
  record Opener(Topics topics, RegistryClient registry, TopicNames names, RecordLimits limits) {
    /** Creates the topic if it is missing and registers any schemas, or throws. */
    ChangeTarget open(Table table) {
      return new ChangeTarget(table, this);
    }
  }

  private ChangeTarget(Table table, Opener opener) {
    this.table = table;
    this.opener = opener;
    topic = requireNonNull(table.options().changeTopic());
    opener.topics().createChangeTopic(table, Deadline.after(LIMIT));
    topicRecordBytes =
        opener
            .topics()
            .recordBytesOf(topic, Deadline.after(LIMIT))
            .orElse(opener.limits().recordBytes());
    encoder = new ChangeEncoder(table, topic, opener.registry());
  }

  Table table() {
    return table;
  }

  String topic() {
    return topic;
  }

  /** Whether the table, as it is defined now, still publishes to this topic in this format. */
  boolean serves(Table latest) {
    return topic.equals(latest.options().changeTopic())
        && table.options().changeFormat() == latest.options().changeFormat();
  }

  /**
   * Returns the record that publishes a logged change, or a reject if no topic could take it.
   * Throws if only this topic's settings stand in the way.
   */
  ProducerRecord<byte[], byte[]> recordOf(
      ConsumerRecord<byte[], byte[]> logged, ChangeRecord change) {
    byte[] key = encoder.key(change);
    byte[] value = encoder.value(change);
    long bytes = (long) FRAMING_BYTES + key.length + (value == null ? 0 : value.length);
    if (bytes > opener.limits().recordBytes()) {
      return rejectOf(logged, change, bytes);
    } else if (bytes > topicRecordBytes && compressedBytes(key, value) > topicRecordBytes) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The row %s of table %s takes up to %d bytes, and max.message.bytes of the topic %s is"
              + " %d. Raise that, or set CHANGE_TOPIC to a new topic, which Halite creates large"
              + " enough. Publishing then goes on, and skips nothing.",
          new String(keyAsJson(change), UTF_8), table.name(), bytes, topic, topicRecordBytes);
    }
    return new ProducerRecord<>(topic, key, value);
  }

  /** Returns the record's compressed size, to which the broker applies its size limit. */
  private static int compressedBytes(byte[] key, byte @Nullable [] value) {
    return MemoryRecords.withRecords(Compression.lz4().build(), new SimpleRecord(key, value))
        .sizeInBytes();
  }

  private ProducerRecord<byte[], byte[]> rejectOf(
      ConsumerRecord<byte[], byte[]> logged, ChangeRecord change, long bytes) {
    return StoredReject.ofStatement(
            new Sources.Reject(
                logged.topic(),
                logged.partition(),
                logged.offset(),
                RefusedRow.tooLargeToPublish(bytes),
                null,
                keyAsJson(change)))
        .within(opener.limits())
        .toRecord(opener.names(), table);
  }

  private byte[] keyAsJson(ChangeRecord change) {
    return RefusedRow.keyAsJson(table, change.keyIn(table));
  }
}
