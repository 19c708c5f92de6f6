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
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Topics;
import dev.halite.topology.rejects.RefusedRow;
import dev.halite.topology.rejects.StoredReject;
import dev.halite.topology.streams.StatelessTask;
import dev.halite.topology.streams.TaskContext;
import java.time.Duration;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.jspecify.annotations.Nullable;

/**
 * Publishes the changes of one table partition. Any failure aborts its transaction and restarts its
 * pipeline, so the changes wait and none is skipped.
 */
final class ChangePublisher implements StatelessTask {
  private static final Duration LIMIT = Duration.ofSeconds(5);

  /** An upper bound on what Kafka adds to a record that is alone in its batch. */
  private static final int FRAMING_BYTES = 1 << 10;

  private final CatalogLog catalog;
  private final Topics topics;
  private final RegistryClient registry;
  private final TopicNames names;
  private final RecordLimits limits;
  private Table table;
  private int topicRecordBytes;
  private @Nullable ChangeEncoder encoder;
  private @Nullable TaskContext context;

  ChangePublisher(
      Table table,
      CatalogLog catalog,
      Topics topics,
      RegistryClient registry,
      TopicNames names,
      RecordLimits limits) {
    this.limits = limits;
    this.names = names;
    this.table = table;
    this.catalog = catalog;
    this.topics = topics;
    this.registry = registry;
  }

  @Override
  public void activate(TaskContext owner) {
    context = owner;
  }

  @Override
  public void process(ConsumerRecord<byte[], byte[]> record) {
    ChangeRecord change = ChangeRecord.decode(requireNonNull(record.value()));
    if (change.tableVersion() > table.version()) {
      table =
          catalog
              .await(known -> known.version() >= change.tableVersion(), Deadline.after(LIMIT))
              .findTable(table.id())
              .orElse(table);
      encoder = null;
    }
    String topic = table.options().changeTopic();
    if (topic == null || change.tableVersion() > table.version()) {
      // The table has lost its change topic, or has been dropped; this pipeline is about to stop.
      return;
    }
    if (encoder == null) {
      topics.createChangeTopic(table, Deadline.after(LIMIT));
      topicRecordBytes =
          topics.recordBytesOf(topic, Deadline.after(LIMIT)).orElse(limits.recordBytes());
      encoder = new ChangeEncoder(table, topic, registry);
    }
    byte[] key = encoder.key(change);
    byte[] value = encoder.value(change);
    long bytes = (long) FRAMING_BYTES + key.length + (value == null ? 0 : value.length);
    if (bytes > limits.recordBytes()) {
      requireNonNull(context).send(rejectOf(record, change, bytes));
      return;
    } else if (bytes > topicRecordBytes && compressedBytes(key, value) > topicRecordBytes) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The row %s of table %s takes up to %d bytes, and max.message.bytes of the topic %s is"
              + " %d. Raise that, or set CHANGE_TOPIC to a new topic, which Halite creates large"
              + " enough. Publishing then goes on, and skips nothing.",
          new String(keyAsJson(change), UTF_8), table.name(), bytes, topic, topicRecordBytes);
    }
    requireNonNull(context).send(new ProducerRecord<>(topic, key, value));
  }

  /** Returns the record's compressed size, to which the broker applies its size limit. */
  private static int compressedBytes(byte[] key, byte @Nullable [] value) {
    return MemoryRecords.withRecords(Compression.lz4().build(), new SimpleRecord(key, value))
        .sizeInBytes();
  }

  /** Builds the reject for a row that is too large for any {@code max.message.bytes}. */
  private ProducerRecord<byte[], byte[]> rejectOf(
      ConsumerRecord<byte[], byte[]> record, ChangeRecord change, long bytes) {
    return StoredReject.ofStatement(
            new Sources.Reject(
                record.topic(),
                record.partition(),
                record.offset(),
                RefusedRow.tooLargeToPublish(bytes),
                null,
                keyAsJson(change)))
        .within(limits)
        .toRecord(names, table);
  }

  private byte[] keyAsJson(ChangeRecord change) {
    return RefusedRow.keyAsJson(table, change.keyIn(table));
  }

  @Override
  public void beforeCommit(TaskContext owner) {}

  @Override
  public void deactivate() {}
}
