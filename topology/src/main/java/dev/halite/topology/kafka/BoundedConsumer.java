package dev.halite.topology.kafka;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Deserializer;

/**
 * A consumer whose polls end at a size. Kafka's own limits count records or compressed bytes, so
 * one poll of large values that compress well could otherwise unpack more than the heap holds.
 *
 * <p>A poll that meets a value which its deserializer refuses returns the records before it, and
 * the next poll starts at that value.
 */
public class BoundedConsumer extends KafkaConsumer<byte[], byte[]> {
  /** A poll ends with the first value that takes its total size past this limit. */
  public static final int FULL_POLL_BYTES = 4 << 20;

  private final Values values;

  private static final class Values implements Deserializer<byte[]> {
    private final ByteArrayDeserializer copier = new ByteArrayDeserializer();
    private long bytes;

    @Override
    public byte[] deserialize(String topic, byte[] value) {
      return value;
    }

    @Override
    public byte[] deserialize(String topic, Headers headers, ByteBuffer value) {
      if (bytes >= FULL_POLL_BYTES) {
        throw new SerializationException("The poll is full; the next one takes this record.");
      }
      bytes += value.remaining();
      return copier.deserialize(topic, headers, value);
    }
  }

  public BoundedConsumer(Map<String, Object> config) {
    this(config, new Values());
  }

  private BoundedConsumer(Map<String, Object> config, Values values) {
    super(config, new ByteArrayDeserializer(), values);
    this.values = values;
  }

  @Override
  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    values.bytes = 0;
    return super.poll(timeout);
  }
}
