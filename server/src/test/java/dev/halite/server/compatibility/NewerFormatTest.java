package dev.halite.server.compatibility;

import static dev.halite.testkit.Waiting.awaitAsserted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.stream.Stream;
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
    SharedKafka.topics().produce(cluster + ".catalog", VERSION_99);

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
      awaitAsserted(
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
