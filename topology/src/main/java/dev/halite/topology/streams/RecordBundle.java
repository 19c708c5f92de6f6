package dev.halite.topology.streams;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/**
 * Successive records of a partition, which pass through Kafka Streams as a header of one carrier
 * record. Streams' own cost per record is about that of decoding or indexing it.
 *
 * <p>The carrier has the offset of the first record, which Streams commits while the carrier is
 * queued. With no carrier queued, Streams commits the consumer's position.
 */
record RecordBundle(List<ConsumerRecord<byte[], byte[]>> records, long bytes) implements Header {
  /** Streams can commit only between bundles. */
  private static final int FULL_BYTES = 32 << 10;

  /** Counted for each record, so that a bundle of empty records also fills up. */
  private static final int RECORD_OVERHEAD_BYTES = 16;

  private static final String KEY = "halite.bundle";

  /**
   * Groups records into bundles. A table's records get a bundle each: they are batches already, and
   * a document database's functions can be so slow that several would outlast a transaction.
   */
  static List<RecordBundle> split(
      List<ConsumerRecord<byte[], byte[]>> records, PipelineSpec.Log log) {
    int fullBytes = log == PipelineSpec.Log.CHANGELOG ? 0 : FULL_BYTES;
    List<RecordBundle> bundles = new ArrayList<>();
    int start = 0;
    long bytes = 0;
    for (int end = 1; end <= records.size(); end++) {
      ConsumerRecord<byte[], byte[]> record = records.get(end - 1);
      // A record that stands for other work has no value, but states a size.
      long valueBytes = Math.max(record.serializedValueSize(), lengthOf(record.value()));
      bytes += RECORD_OVERHEAD_BYTES + lengthOf(record.key()) + valueBytes;
      if (bytes >= fullBytes || end == records.size()) {
        // Copy the sublist, or an idle task's last bundle would retain the whole poll.
        bundles.add(new RecordBundle(List.copyOf(records.subList(start, end)), bytes));
        start = end;
        bytes = 0;
      }
    }
    return bundles;
  }

  static RecordBundle in(Headers headers) {
    return (RecordBundle) headers.lastHeader(KEY);
  }

  /**
   * Returns the carrier. Streams drops a record without a timestamp, so a missing one becomes 0.
   */
  ConsumerRecord<byte[], byte[]> toRecord() {
    ConsumerRecord<byte[], byte[]> first = records.get(0);
    return new ConsumerRecord<>(
        first.topic(),
        first.partition(),
        first.offset(),
        Math.max(0, first.timestamp()),
        first.timestampType(),
        ConsumerRecord.NULL_SIZE,
        ConsumerRecord.NULL_SIZE,
        null,
        null,
        new RecordHeaders(List.<Header>of(this)),
        first.leaderEpoch());
  }

  @Override
  public String key() {
    return KEY;
  }

  @Override
  public byte @Nullable [] value() {
    return null;
  }

  private static long lengthOf(byte @Nullable [] bytes) {
    return bytes == null ? 0 : bytes.length;
  }
}
