package dev.halite.topology.rejects;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.catalog.Table;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;

/**
 * The key of a reject in a pool's dead-letter topic. That topic is compacted, and a tombstone
 * removes one reject.
 *
 * <pre>
 * key = the table's lineage (8 bytes), the source's lineage or 0 (8 bytes), 16 random bytes
 * </pre>
 *
 * <p>A tombstone gives the offset of its reject in the header {@code halite.cleared}. The rejects
 * of one table and source are cleared in the order of their offsets.
 */
public record PooledRejectKey(long table, long source, UUID unique) {
  private static final String CLEARED = "halite.cleared";
  private static final int BYTES = 4 * Long.BYTES;

  static PooledRejectKey create(Table table, long source) {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    return new PooledRejectKey(
        table.lineageId(), source, new UUID(random.nextLong(), random.nextLong()));
  }

  /** Empty for a record that Halite did not write. */
  static Optional<PooledRejectKey> of(ConsumerRecord<byte[], byte[]> record) {
    return Optional.ofNullable(record.key())
        .filter(key -> key.length == BYTES)
        .map(ByteBuffer::wrap)
        .map(
            in ->
                new PooledRejectKey(
                    in.getLong(), in.getLong(), new UUID(in.getLong(), in.getLong())));
  }

  /** The offset of the reject that a tombstone removes, or -1. */
  static long clearedBy(ConsumerRecord<byte[], byte[]> tombstone) {
    Header header = tombstone.headers().lastHeader(CLEARED);
    return header == null ? -1 : Long.parseLong(new String(header.value(), UTF_8));
  }

  byte[] encode() {
    return ByteBuffer.allocate(BYTES)
        .putLong(table)
        .putLong(source)
        .putLong(unique.getMostSignificantBits())
        .putLong(unique.getLeastSignificantBits())
        .array();
  }

  ProducerRecord<byte[], byte[]> tombstone(String topic, long offset) {
    ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(topic, 0, encode(), null);
    record.headers().add(CLEARED, Long.toString(offset).getBytes(UTF_8));
    return record;
  }
}
