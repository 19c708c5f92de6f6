package dev.halite.topology.node;

import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import dev.halite.sql.requests.StatementResult;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.testing.DirectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StateFolderTest {
  private final String cluster = Unused.name("folder");
  private final Path folder = Unused.path();

  private DirectNode start(String clusterName) {
    return DirectNode.start(clusterName, Map.of(), folder);
  }

  @Test
  void deletedStoresAreRebuiltFromKafkaAndDroppedOnesFreeTheirTopicsAndFolders() throws Exception {
    try (DirectNode node = start(cluster)) {
      node.sql("CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 2");
      node.sql("CREATE INDEX local ON t (n)");
      node.sql("CREATE INDEX salted USING SEARCH ON t (n) PARTITION BY hash(n) PARTITIONS 2");
      node.fill(1000);
      node.sql("DELETE FROM t WHERE n = 3");
      node.sql("UPDATE t SET n = 4 WHERE n = 5");
    }
    MoreFiles.deleteRecursively(folder.resolve("state"));

    try (DirectNode node = start(cluster)) {
      for (String path : List.of("PRIMARY", "local", "salted")) {
        assertThat(
                node.sql(
                        "SELECT n, COUNT(*) FROM t FORCE INDEX ("
                            + path
                            + ") WHERE n BETWEEN 3 AND 5 GROUP BY n")
                    .rows())
            .as(path)
            .containsExactly(List.of(4L, 200L));
      }

      assertThat(SharedKafka.topics().startingWith(cluster + ".index.")).hasSize(1);
      node.sql("DROP INDEX salted ON t");
      patiently().until(() -> SharedKafka.topics().startingWith(cluster + ".index.").isEmpty());
      assertThat(node.sql("UPDATE t SET n = 0 WHERE n = 4").affected()).isEqualTo(200);

      node.sql("DROP TABLE t");
      patiently()
          .until(
              () ->
                  SharedKafka.topics().startingWith(cluster + ".table.").isEmpty()
                      && MoreFiles.listFiles(folder.resolve("state")).stream()
                          .noneMatch(Files::isDirectory));
    }
  }

  @Test
  void aFlippedBitCostsNeitherAReadItsRowsNorAnUpsertItsOtherCells() throws Exception {
    int rows = 3000;
    try (DirectNode node = start(cluster)) {
      node.sql("CREATE TABLE t (id INT PRIMARY KEY, n BIGINT, body VARCHAR) PARTITIONS 1");
      node.sql(
          "UPSERT INTO t (id, body) VALUES "
              + joined(rows, id -> "(" + id + ", '" + UUID.randomUUID() + "')"));
    }
    for (String statement :
        List.of(
            "SELECT id FROM t WHERE id IN (" + joined(rows, String::valueOf) + ")",
            "UPSERT INTO t (id, n) VALUES " + joined(rows, id -> "(" + id + ", 1)"))) {
      flipABitInTheLargestFile();
      try (DirectNode node = start(cluster)) {
        StatementResult result = node.sql(statement);

        assertThat(statement.startsWith("SELECT") ? result.rows().size() : result.affected())
            .isEqualTo(rows);
        assertThat(node.value("SELECT COUNT(body) FROM t")).isEqualTo((long) rows);
      }
    }
  }

  private static String joined(int count, IntFunction<String> term) {
    return IntStream.range(0, count).mapToObj(term).collect(Collectors.joining(", "));
  }

  private void flipABitInTheLargestFile() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      Path largest =
          files
              .filter(file -> file.toString().endsWith(".sst"))
              .max(Comparator.comparingLong(file -> file.toFile().length()))
              .orElseThrow();
      byte[] bytes = Files.readAllBytes(largest);
      bytes[bytes.length / 2] ^= 1;
      Files.write(largest, bytes);
    }
  }

  @Test
  void stateOfAnotherClusterStopsTheStartAndIsLeftAlone() {
    start(cluster).close();
    assertThatThrownBy(() -> start(Unused.name("other")))
        .hasMessageContainingAll(cluster, "--data-dir");
    assertThat(folder.resolve("state/origin")).content().contains(cluster);
  }

  @Test
  void storesThatMayHaveMissedADeleteAreRebuiltAndYoungerOnesAreKept() throws Exception {
    try (DirectNode node = start(cluster)) {
      node.sql("CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 1");
      node.fill(10);
    }
    Path table =
        MoreFiles.listFiles(folder.resolve("state")).stream()
            .filter(Files::isDirectory)
            .findFirst()
            .orElseThrow();
    Path witness = Files.createFile(table.resolve("witness"));

    for (int days : List.of(3, 8)) {
      Clock later = Clock.offset(Clock.systemUTC(), Duration.ofDays(days));
      try (DirectNode node =
          new DirectNode(cluster, Map.of(), SharedKafka.bootstrapServers(), folder, later)) {
        assertThat(node.value("SELECT COUNT(*) FROM t")).isEqualTo(10L);
        assertThat(Files.exists(witness)).as("kept after %d days", days).isEqualTo(days == 3);
      }
    }
  }
}
