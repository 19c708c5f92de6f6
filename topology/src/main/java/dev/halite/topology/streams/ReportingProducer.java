package dev.halite.topology.streams;

import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A pipeline's producer, which reports the topic of each record that it fails to send. */
final class ReportingProducer extends KafkaProducer<byte[], byte[]> {
  private final BiConsumer<String, Exception> refusals;

  ReportingProducer(Map<String, Object> config, BiConsumer<String, Exception> refusals) {
    super(config, new ByteArraySerializer(), new ByteArraySerializer());
    this.refusals = refusals;
  }

  @Override
  public Future<RecordMetadata> send(ProducerRecord<byte[], byte[]> record, Callback callback) {
    String topic = record.topic();
    return super.send(
        record,
        (written, failure) -> {
          if (failure != null) {
            refusals.accept(topic, failure);
          }
          callback.onCompletion(written, failure);
        });
  }
}
