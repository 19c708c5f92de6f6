package dev.halite.server.debezium;

import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Futures;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The histories of {@link DebeziumInteropTest} without its programs, and in a worse order. */
class GeneratedHistoryTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final String topic = Unused.name("items");
  @AutoClose private final Producer<byte[], byte[]> producer = SharedKafka.topics().newProducer();

  @ParameterizedTest
  @EnumSource
  void mirrorsEndEqualToTheModelThoughWholePartitionsComeLate(EventForm form) throws Exception {
    History history = History.of(form);
    Random random = new Random(History.seedFor(form));
    long aMinuteAgo = System.currentTimeMillis() - Duration.ofMinutes(1).toMillis();
    SimulatedConnector connector = new SimulatedConnector(form, topic, aMinuteAgo);
    createTopic();

    try (Mirrors mirrors = new Mirrors(TestNode.shared().url(), form, topic)) {
      connector.snapshot(history.initial());
      for (History.Act act : history.acts()) {
        act.transactions().forEach(connector::commit);
        List<ProducerRecord<byte[], byte[]>> records = connector.drain();
        List<Integer> partitions =
            new ArrayList<>(IntStream.range(0, SimulatedConnector.PARTITIONS).boxed().toList());
        Collections.shuffle(partitions, random);
        for (int partition : partitions) {
          produce(records.stream().filter(record -> record.partition() == partition).toList());
          await().atMost(PATIENCE).until(mirrors::haveNoLag);
        }
        mirrors.assertEqualTo(act.rows());
      }
    }
  }

  private void createTopic() throws Exception {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", SharedKafka.bootstrapServers()))) {
      admin
          .createTopics(List.of(new NewTopic(topic, SimulatedConnector.PARTITIONS, (short) 1)))
          .all()
          .get();
      await().atMost(PATIENCE).until(() -> admin.listTopics().names().get().contains(topic));
    }
  }

  private void produce(List<ProducerRecord<byte[], byte[]>> records) {
    records.stream().map(producer::send).toList().forEach(Futures::getUnchecked);
  }
}
