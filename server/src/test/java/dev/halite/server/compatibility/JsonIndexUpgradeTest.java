package dev.halite.server.compatibility;

import static dev.halite.testkit.Waiting.awaitAsserted;
import static dev.halite.testkit.Waiting.patiently;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.cli.commands.RestoreCommand;
import dev.halite.config.catalog.IndexUpgrades;
import dev.halite.server.testing.TestNode;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Opens a data folder and a backup in which release 0.1 sorted JSON by its text. It ran:
 *
 * <pre>
 * CREATE TABLE t (id INT PRIMARY KEY, j JSON, note VARCHAR) PARTITIONS 2;
 * -- The ids 1 to 9, with the note 'mug': null, true, -20, 9, 653, "10", [9], [10], {"a":1}
 * CREATE INDEX beside ON t (j DESC);
 * CREATE INDEX hashed ON t (hash32(note), note, j) PARTITIONS 2;
 * CREATE INDEX searched USING SEARCH ON t (j, note(type=text)) PARTITION BY hash(j) PARTITIONS 2;
 * CREATE INDEX resting ON t (j) WITH (indexState = INACTIVE);
 * CREATE INDEX including ON t (note) INCLUDE (j);
 * </pre>
 */
class JsonIndexUpgradeTest {
  private static final Instant READ = Instant.parse("2027-01-01T00:00:00Z");

  @Test
  void theIndexesAnswerWhileTheyAreReplacedAndTheOldOnesThenGo() throws IOException {
    try (DevFolder dev =
        new DevFolder(Archives.unpack(Archives.JSON_INDEXES.resolve("data.zip")))) {
      List<String> oldTopics = entryTopics(dev);
      try (TestNode stoppedEarly = dev.startNode(READ)) {
        checkAnswers(stoppedEarly);
      }
      try (TestNode first = dev.startNode(READ);
          TestNode second = dev.startSecondNode(READ)) {
        patiently()
            .until(
                () -> {
                  first.sql("UPDATE t SET j = '654' WHERE j = JSON '653'");
                  first.sql("UPDATE t SET j = '653' WHERE j = JSON '654'");
                  checkAnswers(second);
                  return isUpgraded(first) && isUpgraded(second);
                });
        assertThat(entryTopics(dev)).hasSize(4).containsAll(oldTopics);
      }
      try (TestNode later = dev.startNode(READ.plus(IndexUpgrades.GRACE.multipliedBy(2)))) {
        awaitAsserted(
            () -> assertThat(entryTopics(dev)).hasSize(2).doesNotContainAnyElementsOf(oldTopics));
        checkUpgraded(later);
      }
    }
  }

  @Test
  void aRestoreBuildsThemInTheNewOrder() throws IOException {
    try (DevFolder dev = new DevFolder(Archives.unpack(Archives.dataOf("0.1")));
        TestNode node = dev.startOtherCluster(READ)) {
      node.run(RestoreCommand::new, Archives.unpack(Archives.JSON_INDEXES.resolve("backup.zip")))
          .assertDone();

      checkUpgraded(node);
    }
  }

  private static void checkAnswers(TestNode node) {
    assertThat(column(node, "SHOW INDEX FROM t", 2))
        .isEqualTo("ACTIVE ACTIVE ACTIVE INACTIVE ACTIVE");
    for (String path : List.of("PRIMARY", "beside", "hashed", "searched", "including")) {
      String query = "SELECT id FROM t FORCE INDEX (" + path + ") WHERE note = 'mug'";
      assertThat(column(node, query + " ORDER BY j", 0)).as(path).isEqualTo("1 2 3 4 5 6 7 8 9");
      assertThat(column(node, query + " AND j > JSON '9' ORDER BY j LIMIT 2", 0))
          .as(path)
          .isEqualTo("5 6");
      assertThat(column(node, query + " AND j = JSON '653'", 0)).as(path).isEqualTo("5");
    }
    assertThat(column(node, "SELECT id FROM t WHERE MATCH(note) AGAINST ('mug') ORDER BY j", 0))
        .isEqualTo("1 2 3 4 5 6 7 8 9");
  }

  private static void checkUpgraded(TestNode node) {
    assertThat(isUpgraded(node)).isTrue();
    checkAnswers(node);
    assertThat(column(node, "EXPLAIN SELECT id FROM t ORDER BY j DESC LIMIT 2", 0))
        .contains("sorted index beside", "the key gives it");
    assertThat(node.sql("CHECK TABLE t").rows())
        .hasSize(5)
        .allSatisfy(index -> assertThat(index.subList(1, 3)).containsOnly(0L));
  }

  private static boolean isUpgraded(TestNode node) {
    return column(node, "SHOW INDEX FROM t", 3).equals("1.0 1.0 1.0 1.0 1.0");
  }

  private static List<String> entryTopics(DevFolder dev) {
    return dev.topics().startingWith("").stream()
        .filter(topic -> topic.endsWith(".entries"))
        .toList();
  }

  private static String column(TestNode node, String sql, int position) {
    return node.sql(sql).rows().stream()
        .map(row -> String.valueOf(row.get(position)))
        .collect(joining(" "));
  }
}
