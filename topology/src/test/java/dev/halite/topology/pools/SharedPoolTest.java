package dev.halite.topology.pools;

import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.testing.DirectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** Many tables and indexes in one pool, on a real broker. */
class SharedPoolTest {
  private static final int TABLES = 10;

  private final String cluster = Unused.name("pool");
  private final Path folder = Unused.path();

  @Test
  void tenantsAddNoTopicSurviveALostFolderAndLeaveNoKeyOnceDropped() throws IOException {
    Set<Long> tenants;
    try (DirectNode node = start()) {
      create(node, 0);
      List<String> topics = logs();
      IntStream.range(1, TABLES).forEach(n -> create(node, n));
      assertThat(logs()).hasSize(2).containsExactlyInAnyOrderElementsOf(topics);
      assertThat(tenantsInKafka()).containsAll(idsOf(node));

      node.sql("DROP TABLE t1");
      node.sql("DROP INDEX words ON t2");
      patiently().untilAsserted(() -> assertThat(tenantsInKafka()).isEqualTo(idsOf(node)));
      // The node stops before it has purged these.
      node.sql("DROP TABLE t3");
      tenants = idsOf(node);
    }
    try (DirectNode node = start()) {
      patiently().untilAsserted(() -> assertThat(tenantsInKafka()).isEqualTo(tenants));
      node.sql("DROP TABLE t4");
    }
    MoreFiles.deleteRecursively(folder.resolve("state"));
    try (DirectNode node = start()) {
      patiently().untilAsserted(() -> assertThat(tenantsInKafka()).isEqualTo(idsOf(node)));
      for (int n = 5; n < TABLES; n++) {
        for (String path : List.of("PRIMARY", "words", "hashed")) {
          assertThat(
                  node.freshRows(
                      "SELECT COUNT(*), SUM(n) FROM t%d FORCE INDEX (%s) WHERE n >= 0"
                          .formatted(n, path)))
              .as("t%d through %s", n, path)
              .containsExactly(List.of(20L, 20L * n + 1000));
        }
      }
      node.sql("CREATE TABLE t4 (id INT PRIMARY KEY, n BIGINT)");
      assertThat(node.value("SELECT COUNT(*) FROM t4")).isEqualTo(0L);
    }
  }

  /** Every table has the same keys, and a row that has moved within its indexes. */
  private static void create(DirectNode node, int n) {
    node.sql(
        "CREATE TABLE t%d (id INT PRIMARY KEY, n BIGINT) PARTITIONS %d".formatted(n, 1 + n % 8));
    node.sql(
        "CREATE INDEX words USING SEARCH ON t%d (n) PARTITION BY hash(n) PARTITIONS 3"
            .formatted(n));
    node.sql("CREATE INDEX hashed ON t%d (hash32(n), n)".formatted(n));
    node.sql(
        IntStream.range(0, 20)
            .mapToObj(id -> "(%d, %d)".formatted(id, n))
            .collect(Collectors.joining(", ", "UPSERT INTO t" + n + " VALUES ", "")));
    node.sql("UPDATE t%d SET n = n + 1000 WHERE id = 7".formatted(n));
  }

  private static Set<Long> idsOf(DirectNode node) {
    return node.node().backend().definitions().current().tables().stream()
        .flatMap(Address::allOf)
        .map(Address::id)
        .collect(Collectors.toSet());
  }

  private List<String> logs() {
    return SharedKafka.topics().startingWith(cluster + ".").stream()
        .filter(topic -> topic.endsWith("changelog") || topic.endsWith("entries"))
        .toList();
  }

  /** The tenants that have a key which compaction would keep. */
  private Set<Long> tenantsInKafka() {
    Set<List<Object>> live = new HashSet<>();
    try (KafkaClients kafka = new KafkaClients(SharedKafka.bootstrapServers(), Map.of());
        KafkaConsumer<byte[], byte[]> consumer =
            kafka.newConsumer(Map.of("auto.offset.reset", "earliest", "fetch.max.wait.ms", 10))) {
      consumer.assign(
          logs().stream()
              .flatMap(
                  topic ->
                      IntStream.range(0, 8).mapToObj(shard -> new TopicPartition(topic, shard)))
              .toList());
      Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
      while (ends.entrySet().stream()
          .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(50))) {
          List<Object> key =
              List.of(
                  Address.tenantOf(record.key()),
                  record.partition(),
                  HexFormat.of().formatHex(record.key()));
          var unused = record.value() == null ? live.remove(key) : live.add(key);
        }
      }
    }
    return live.stream()
        .map(key -> (Long) key.get(0))
        .filter(id -> id != 0)
        .collect(Collectors.toSet());
  }

  private DirectNode start() {
    return DirectNode.start(cluster, Map.of(), folder);
  }
}
