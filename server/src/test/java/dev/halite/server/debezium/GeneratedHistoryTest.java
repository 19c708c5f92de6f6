package dev.halite.server.debezium;

import static dev.halite.testkit.Waiting.patiently;

import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.testkit.kafka.TestTopics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The histories of {@link DebeziumInteropTest} without its programs, and in a worse order. */
class GeneratedHistoryTest {
  private final TestTopics topics = SharedKafka.topics();
  private final String topic = Unused.name("items");

  @ParameterizedTest
  @EnumSource
  void mirrorsEndEqualToTheModelThoughWholePartitionsComeLate(EventForm form) {
    TableHistory history = TableHistory.of(form);
    Random random = new Random(TableHistory.seedFor(form));
    long aMinuteAgo = System.currentTimeMillis() - Duration.ofMinutes(1).toMillis();
    SimulatedConnector connector = new SimulatedConnector(form, topic, aMinuteAgo);
    topics.create(topic, SimulatedConnector.PARTITIONS, Map.of());

    try (Mirrors mirrors = new Mirrors(TestNode.shared().url(), form, topic)) {
      connector.snapshot(history.initial());
      for (TableHistory.Act act : history.acts()) {
        act.transactions().forEach(connector::commit);
        List<ProducerRecord<byte[], byte[]>> records = connector.drain();
        List<Integer> partitions =
            new ArrayList<>(IntStream.range(0, SimulatedConnector.PARTITIONS).boxed().toList());
        Collections.shuffle(partitions, random);
        for (int partition : partitions) {
          topics.send(records.stream().filter(record -> record.partition() == partition).toList());
          patiently().until(mirrors::haveNoLag);
        }
        mirrors.assertEqualTo(act.rows());
      }
    }
  }
}
