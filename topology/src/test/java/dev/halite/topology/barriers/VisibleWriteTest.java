package dev.halite.topology.barriers;

import static dev.halite.testkit.Waiting.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Futures;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.testing.DirectNode;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VisibleWriteTest {
  private static final int PARTITIONS = 12;

  private final DirectNode node = DirectNode.shared();
  private final String table = Unused.name("visible");

  @BeforeEach
  void createTable() {
    node.sql(
        "CREATE TABLE " + table + " (id INT, shelf INT, note INT, PRIMARY KEY (id)) PARTITIONS 1");
    node.sql(
        "CREATE INDEX i USING SEARCH ON "
            + table
            + " (shelf) PARTITION BY hash(shelf) PARTITIONS "
            + PARTITIONS);
    node.sql("UPSERT INTO " + table + " (id, shelf) VALUES (0, 0)");
  }

  @AfterEach
  void dropTable() {
    node.sql("DROP TABLE " + table);
  }

  @Test
  void sendsABarrierOnlyWhereItsEntryWent() {
    List<Long> before = entryTopicEnds();

    node.sql("UPSERT INTO " + table + " (id, shelf) VALUES (1, 1)");

    List<Long> after = entryTopicEnds();
    assertThat(IntStream.range(0, PARTITIONS).filter(each -> after.get(each) > before.get(each)))
        .hasSize(1);
  }

  @Test
  void aWriteThatChangesNoEntryShowsTheEntryOfTheWriteBeforeIt() {
    for (int round = 1; round <= 30; round++) {
      // Even rounds add a row, and odd ones move the first.
      int id = round % 2 == 0 ? round : 0;
      node.within(
          PATIENCE,
          "UPSERT INTO %s (id, shelf) VALUES (%d, %d)".formatted(table, id, round),
          DirectNode.Option.DURABLE);
      node.sql("UPSERT INTO " + table + " (id, note) VALUES (?, 1)", (long) id);

      assertThat(
              node.sql("SELECT shelf FROM " + table + " FORCE INDEX (i) WHERE id = ?", (long) id)
                  .rows())
          .containsExactly(List.of((long) round));
    }
  }

  @Test
  void aScanWaitsForEveryPartitionThoughItChangesNoRow() {
    List<Long> before = entryTopicEnds();

    node.sql("DELETE FROM " + table + " WHERE note = 5");

    assertThat(entryTopicEnds())
        .zipSatisfy(before, (after, earlier) -> assertThat(after).isGreaterThan(earlier));
  }

  private List<Long> entryTopicEnds() {
    Table definition =
        node.node().backend().definitions().lastKnown().table(Catalog.DEFAULT_DATABASE, table);
    String topic =
        node.names().input(Address.of(definition, definition.indexes().get(0)).pipeline());
    List<TopicPartition> partitions =
        IntStream.range(0, PARTITIONS).mapToObj(each -> new TopicPartition(topic, each)).toList();
    Map<TopicPartition, ListOffsetsResultInfo> ends =
        Futures.getUnchecked(
            SharedKafka.topics()
                .admin()
                .listOffsets(Maps.toMap(partitions, each -> OffsetSpec.latest()))
                .all());
    return partitions.stream().map(each -> ends.get(each).offset()).toList();
  }
}
