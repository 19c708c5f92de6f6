package dev.halite.topology.sources;

import static dev.halite.testkit.Waiting.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.rejects.RejectLogs;
import dev.halite.topology.testing.DirectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PooledRejectsTest {

  @Test
  void neighboursSeeOnlyTheirOwnAndWhatIsClearedOrDroppedGetsATombstone() {
    try (FedTable kept = new FedTable(DirectNode.shared());
        FedTable dropped = new FedTable(DirectNode.shared())) {
      kept.createTopic(1);
      dropped.createTopic(1);
      kept.create("");
      dropped.create("");
      kept.send(0, "not a number", null);
      assertThat(kept.freshRejectOffsets()).containsExactly(0L);
      dropped.produce(0, "x".repeat(600_000), "y".repeat(600_000), "{bad");
      assertThat(dropped.freshRejectOffsets()).containsExactly(0L, 1L, 2L);
      kept.produce(0, "{bad");
      assertThat(kept.freshRejects())
          .map(row -> row.subList(4, 6).toString())
          .containsExactly("[{bad, null]", "[null, not a number]");

      long lineage = dropped.definition().lineageId();
      dropped.sql("DROP TABLE $");
      kept.alterSource("REPLAY REJECTS");
      assertThat(kept.freshRejectOffsets()).containsExactly(0L, 1L);
      kept.alterSource("DISCARD REJECTS");
      kept.sql("DROP SOURCE $ ON $");
      assertThat(kept.freshRejects()).isEmpty();
      assertThat(tombstonesOf(kept.definition().lineageId(), 4)).hasSize(4);
      assertThat(tombstonesOf(lineage, 3)).hasSize(3);
    }
  }

  @Test
  void keptRejectsMoveToAnotherTopicOnce(@TempDir Path folder) throws IOException {
    try (FedTable pooled = new FedTable(DirectNode.shared());
        FedTable own = new FedTable(DirectNode.shared());
        KafkaClients kafka = new KafkaClients(SharedKafka.bootstrapServers(), Map.of())) {
      pooled.createTopic(1);
      pooled.create("");
      own.sql("CREATE TABLE $ (id INT PRIMARY KEY) PARTITIONS 1 WITH (PLACEMENT = 'own')");
      pooled.produce(0, "{cleared");
      assertThat(pooled.freshRejects()).hasSize(1);
      pooled.alterSource("DISCARD REJECTS");
      pooled.produce(0, "{bad", "{worse");
      assertThat(pooled.freshRejects()).hasSize(2);

      TopicNames names = pooled.node.names();
      try (PositionLog positions =
          new PositionLog(
              kafka, names.sourcePositions(), new SeenPositions(folder.resolve("seen")))) {
        positions.start();
        SourceServices services =
            new SourceServices(
                kafka,
                names,
                null,
                null,
                positions,
                null,
                null,
                null,
                null,
                new RejectLogs(kafka, names),
                null,
                null,
                Clock.systemUTC());
        Table from = pooled.definition();
        for (int repeat = 0; repeat < 2; repeat++) {
          new SourceRejects(services, null, null)
              .move(from, own.definition().withSources(from.sources()), Deadline.after(PATIENCE));
        }
      }
      assertThat(own.freshRejectOffsets()).containsExactly(1L, 2L);
      assertThat(pooled.freshRejects()).isEmpty();
    }
  }

  @Test
  void anAccountOfTheFirstVersionHasTheFloorsOfItsTablesOwnTopic() {
    RejectAccount.Key key = new RejectAccount.Key(9, 4);
    RejectAccount first = RejectAccount.decode(key, new byte[] {1, 2, 3, 4, 5, 6, 7, 8});
    assertThat(first)
        .isEqualTo(new RejectAccount(2, Map.of(9L, new RejectAccount.Floors(3, 4)), 5, 6, 7, 8));
    RejectAccount moved =
        new RejectAccount(
            2,
            Map.of(9L, new RejectAccount.Floors(3, 4), 11L, new RejectAccount.Floors(1, 0)),
            5,
            6,
            7,
            8);
    assertThat(RejectAccount.decode(key, moved.encode(key))).isEqualTo(moved);
  }

  private static List<ConsumerRecord<byte[], byte[]>> tombstonesOf(long lineage, int count) {
    List<String> topics =
        SharedKafka.topics().startingWith("shared").stream()
            .filter(topic -> topic.endsWith(".rejects"))
            .toList();
    return SharedKafka.topics()
        .awaitRecords(
            topics,
            record ->
                record.value() == null
                    && record.key() != null
                    && record.key().length == 32
                    && Longs.fromByteArray(record.key()) == lineage,
            count);
  }
}
