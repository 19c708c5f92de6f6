package dev.halite.server.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Futures;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** What a node does when it meets the work of a later release. */
class NewerFormatTest {
  private static final byte[] VERSION_99 = {99};

  private final String cluster = Unused.name("newer");
  private final Path folder = Unused.path();

  @Test
  void aNewerCatalogStopsTheStart() {
    start().close();
    try (Producer<byte[], byte[]> producer = SharedKafka.topics().newProducer()) {
      Futures.getUnchecked(producer.send(new ProducerRecord<>(cluster + ".catalog", VERSION_99)));
    }

    assertThatThrownBy(this::start).hasMessageContaining("catalog change has format version 99");
  }

  @Test
  void aNewerStoreIsNamedToQueriesAndKept() throws IOException, RocksDBException {
    try (TestNode node = start()) {
      node.sql("CREATE TABLE t (id INT PRIMARY KEY) PARTITIONS 1");
    }
    Path store;
    try (Stream<Path> files = Files.walk(folder)) {
      store = files.filter(file -> file.endsWith("CURRENT")).findAny().orElseThrow().getParent();
    }
    byte[] offsetKey = {0};
    try (RocksDB rocks = RocksDB.open(store.toString())) {
      rocks.put(offsetKey, VERSION_99);
    }

    try (TestNode node = start()) {
      String query = "{\"sql\": \"SELECT * FROM t\", \"timeoutMs\": 500}";
      await()
          .atMost(Duration.ofMinutes(2))
          .untilAsserted(
              () ->
                  assertThat(node.http().post("/v1/sql", query).body())
                      .contains("log offset has format version 99"));
    }

    try (RocksDB rocks = RocksDB.open(store.toString())) {
      assertThat(rocks.get(offsetKey)).isEqualTo(VERSION_99);
    }
  }

  private TestNode start() {
    return TestNode.start(
        cluster, Map.of(), SharedKafka.bootstrapServers(), folder, Clock.systemUTC());
  }
}
