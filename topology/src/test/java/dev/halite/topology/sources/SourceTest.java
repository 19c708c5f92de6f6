package dev.halite.topology.sources;

import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.catalog.Catalog;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.testing.DirectNode;
import java.lang.ref.WeakReference;
import java.util.Map;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SourceTest {
  @AutoClose private final FedTable table = new FedTable(DirectNode.shared());

  @Test
  void followsItsTopicThroughCreationGrowthAndDeletion() throws Exception {
    table.create("");
    assertThat(table.status()).contains("WAITING", "does not exist");
    assertThat(table.freshRows()).isEqualTo("[]");
    assertThat(table.admin.listTopics().names().get()).doesNotContain(table.name);

    table.createTopic(1);
    table.produce(0, "{'id': 1, 'a': 1}", "{bad", "{'id': 2, 'a': 1}");
    assertThat(table.freshRows()).isEqualTo("[[1, 1], [2, 1]]");
    assertThat(table.sql("SHOW REJECTS FROM $").toString())
        .contains(table.name + ", 0, 1,", "JSON", "{bad");

    table.admin.createPartitions(Map.of(table.name, NewPartitions.increaseTo(2))).all().get();
    table.produce(1, "{'id': 2, 'a': 2}");
    assertThat(table.freshRows()).isEqualTo("[[1, 1], [2, 2]]");

    SharedKafka.topics().delete(table.name);
    table.awaitStatus("WAITING", "any more");
    table.createTopic(1);
    table.produce(0, "{'id': 3}");
    assertThat(table.freshRows()).isEqualTo("[[1, 1], [2, 2], [3, null]]");
    assertThat(table.status()).isEqualTo("[RUNNING, 0, 4, 1, null]");
  }

  @Test
  void freshPassesMarkersAndAbortedBatchesAndSaysWhyItWaits() throws Exception {
    table.createTopic(1);
    table.create("");
    Map<String, Object> config =
        Map.of("transactional.id", table.name, "transaction.timeout.ms", 600_000);
    try (Producer<byte[], byte[]> producer = SharedKafka.topics().newProducer(config)) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(table.record(0, "{'id': 1}")).get();
      producer.commitTransaction();
      producer.beginTransaction();
      producer.send(table.record(0, "{'id': 2}")).get();

      // On a slow machine, the time can run out before the source has been looked at.
      patiently()
          .until(
              () -> table.freshFailureWithin(500),
              failure -> failure.startsWith("TIMEOUT") && failure.contains("open transaction"));
      producer.abortTransaction();
    }
    assertThat(table.freshRows()).isEqualTo("[[1, null]]");
  }

  @Test
  void pausesAtABadRecordAndAddsColumnsLosingNothing() {
    table.createTopic(1);
    table.create(", ON_ERROR = 'pause', ON_UNKNOWN_FIELD = 'add'");
    table.produce(0, "{'id': 1, 'b': 'new'}", "{'id': 2, 'a': 3000000000}", "{'id': 3}");
    table.awaitStatus("PAUSED, 2, 1, 0", "offset 1", "3000000000");
    assertThat(table.freshFailureWithin(30_000)).startsWith("UNAVAILABLE");

    table.sql("ALTER TABLE $ ALTER COLUMN a TYPE BIGINT");
    table.alterSource("RESUME");
    assertThat(table.freshRows())
        .isEqualTo("[[1, null, new], [2, 3000000000, null], [3, null, null]]");
    assertThat(table.status()).isEqualTo("[RUNNING, 0, 3, 0, null]");
  }

  @Test
  void startsAtTheEndPausesWhenTrimmedAndReplays() throws Exception {
    table.createTopic(1);
    table.produce(0, "{'id': 1}");
    table.create(", START_FROM = 'latest'");
    table.produce(0, "{'id': 2}");
    assertThat(table.freshRows()).isEqualTo("[[2, null]]");

    table.pauseAndAwaitStop();
    // A fetch from before the pause may still be waiting at the broker. This record answers it.
    table.produce(0, "{'id': 2}");
    table.produce(0, "{'id': 3}", "{'id': 4}");
    table
        .admin
        .deleteRecords(Map.of(new TopicPartition(table.name, 0), RecordsToDelete.beforeOffset(4)))
        .all()
        .get();
    table.alterSource("RESUME");
    table.awaitStatus("PAUSED", "Offset ", "trimmed");

    table.alterSource("RESUME FROM 'earliest'");
    assertThat(table.freshRows()).isEqualTo("[[2, null], [4, null]]");
  }

  @Test
  void movesOnePartitionToAnOffsetAndLeavesTheOthers() {
    table.createTopic(2);
    table.create("");
    table.produce(0, "{'id': 1}", "{'id': 2}");
    table.produce(1, "{'id': 3}");
    assertThat(table.freshRows()).isEqualTo("[[1, null], [2, null], [3, null]]");
    table.sql("DELETE FROM $");
    table.alterSource("RESUME FROM OFFSET 1 PARTITION 0");
    table.produce(1, "{'id': 4}");
    assertThat(table.freshRows()).isEqualTo("[[2, null], [4, null]]");
  }

  @Test
  void anIdleSourceKeepsNoOldCatalogInMemory() {
    table.createTopic(1);
    table.create("");
    table.produce(0, "{'id': 1, 'a': 1}");
    assertThat(table.freshRows()).isEqualTo("[[1, 1]]");
    WeakReference<Catalog> old =
        new WeakReference<>(table.node.node().backend().definitions().current());

    table.sql("ALTER TABLE $ ADD COLUMN b INT");

    patiently()
        .until(
            () -> {
              System.gc();
              return old.refersTo(null);
            });
  }

  @Test
  void aSourceThatHasReadNothingCannotHaveMissedATombstone() {
    table.createTopic(1, Map.of("cleanup.policy", "compact", "delete.retention.ms", "1"));
    table.create("");
    patiently().until(table::hasPosition);
    table.pauseAndAwaitStop();
    table.send(0, "1", "{'a': 1}");
    table.alterSource("RESUME");

    assertThat(table.freshRows()).isEqualTo("[[1, 1]]");
  }

  @Test
  void pausesIfItWasStoppedForLongerThanTombstonesAreKept() {
    table.createTopic(1, Map.of("cleanup.policy", "compact"));
    table.create("");
    table.send(0, "1", "{'a': 1}");
    table.send(0, "2", "{'a': 2}");
    assertThat(table.freshRows()).isEqualTo("[[1, 1], [2, 2]]");
    table.pauseAndAwaitStop();
    SharedKafka.topics().set(table.name, "delete.retention.ms", "1");
    table.send(0, "1", null);
    table.alterSource("RESUME");
    assertThat(table.freshStatus())
        .contains("PAUSED", "delete.retention.ms", "DELETE FROM", "'earliest'");

    table.sql("DELETE FROM $");
    table.alterSource("RESUME FROM 'earliest'");
    assertThat(table.freshRows()).isEqualTo("[[2, 2]]");
  }

  @Test
  void aWidenedColumnKeepsItsValuesInItsIndexToo() {
    table.createTopic(1);
    table.create(", ON_UNKNOWN_FIELD = 'add'");
    table.produce(0, "{'id': 1, 'size': 2}");
    assertThat(table.freshRows()).isEqualTo("[[1, null, 2]]");
    table.sql("CREATE INDEX by_size USING SEARCH ON $ (size) PARTITIONS 1");
    table.produce(0, "{'id': 2, 'size': 1.5}", "{'id': 3, 'size': 'large'}");
    assertThat(table.freshRows()).isEqualTo("[[1, null, 2], [2, null, 1.5], [3, null, large]]");
    patiently()
        .ignoreExceptions()
        .untilAsserted(
            () ->
                assertThat(
                        table.sql(
                            "SELECT id FROM $ FORCE INDEX (by_size) WHERE size > '' ORDER BY size"))
                    .hasToString("[[2], [1], [3]]"));
  }
}
