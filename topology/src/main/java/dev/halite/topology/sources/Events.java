package dev.halite.topology.sources;

import dev.halite.serdes.events.Event;
import dev.halite.topology.rejects.StoredReject;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Turns Kafka's records into the events that a decoder reads. */
final class Events {
  private Events() {}

  static Event of(ConsumerRecord<byte[], byte[]> record, long logId) {
    return new Event(
        record.key(),
        record.value(),
        lastOfEachName(record.headers().toArray()),
        record.timestamp(),
        logId);
  }

  /** The record that a reject holds. */
  static Event of(StoredReject reject) {
    return new Event(
        reject.shown().key(),
        reject.shown().payload(),
        lastOfEachName(reject.headers().toArray(new Header[0])),
        reject.timestamp(),
        reject.logId());
  }

  private static Map<String, byte @Nullable []> lastOfEachName(Header[] headers) {
    if (headers.length == 0) {
      return Map.of();
    }
    Map<String, byte @Nullable []> byName = new LinkedHashMap<>();
    for (Header header : headers) {
      byName.put(header.key(), header.value());
    }
    return byName;
  }
}
