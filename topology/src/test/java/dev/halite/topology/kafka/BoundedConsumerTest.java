package dev.halite.topology.kafka;

import static dev.halite.testkit.Waiting.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.testkit.kafka.SharedKafka;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class BoundedConsumerTest {
  private static final int RECORDS = 100;
  private static final int VALUE_BYTES = 900_000;

  @Test
  void valuesThatCompressWellComeAFewAtATimeAndEachOnce() {
    TopicPartition log = new TopicPartition("compressible", 0);
    try (KafkaClients kafka = new KafkaClients(SharedKafka.bootstrapServers(), Map.of());
        KafkaConsumer<byte[], byte[]> consumer = kafka.newConsumer(Map.of())) {
      SharedKafka.topics().create(log.topic(), 1, Map.of());
      for (int record = 0; record < RECORDS; record++) {
        kafka.send(log.topic(), 0, null, new byte[VALUE_BYTES]).join();
      }
      consumer.assign(List.of(log));
      consumer.seek(log, 0);
      List<Long> offsets = new ArrayList<>();
      while (offsets.size() < RECORDS) {
        ConsumerRecords<byte[], byte[]> polled = consumer.poll(PATIENCE);
        assertThat(polled.count()).isBetween(1, BoundedConsumer.FULL_POLL_BYTES / VALUE_BYTES + 1);
        polled.forEach(record -> offsets.add(record.offset()));
        assertThat(consumer.position(log)).isEqualTo(offsets.size());
        assertThat(polled.nextOffsets().get(log).offset()).isEqualTo(offsets.size());
      }
      assertThat(offsets).isEqualTo(LongStream.range(0, RECORDS).boxed().toList());
    }
  }
}
