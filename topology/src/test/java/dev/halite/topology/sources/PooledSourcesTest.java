package dev.halite.topology.sources;

import static dev.halite.testkit.Waiting.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.catalog.Table;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.testing.DirectNode;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.junit.jupiter.api.Test;

class PooledSourcesTest {

  @Test
  void sourcesShareOnePipelineAndOutliveTheirNeighboursTopics() {
    try (FedTable steady = new FedTable(DirectNode.shared());
        FedTable flaky = new FedTable(DirectNode.shared())) {
      steady.createTopic(12);
      steady.create("");
      flaky.sql("CREATE TABLE $ (a INT) WITH (KAFKA_TOPIC = '$')");
      steady.produce(11, "{'id': 1}");
      assertThat(steady.freshRows()).isEqualTo("[[1, null]]");
      assertThat(steady.sourcePipeline().activePartitions()).isEqualTo(12);
      assertThat(pipelineOf(flaky)).isEqualTo(pipelineOf(steady));
      flaky.awaitStatus("WAITING");

      for (int life = 1; life <= 2; life++) {
        flaky.createTopic(1);
        flaky.produce(0, "{'a': " + life + "}");
        assertThat(flaky.node.freshRows("SELECT a FROM " + flaky.name)).hasSize(life);
        SharedKafka.topics().delete(flaky.name);
        steady.produce(life, "{'id': 1, 'a': " + life + "}");
        assertThat(steady.freshRows()).isEqualTo("[[1, " + life + "]]");
      }
    }
  }

  @Test
  void aSourceThatMovesBetweenPipelinesReadsEachRecordOnce() {
    try (FedTable neighbour = new FedTable(DirectNode.shared());
        FedTable table = new FedTable(DirectNode.shared())) {
      neighbour.create("");
      table.createTopic(1);
      table.create("");
      Random random = new Random(17);
      int sent = 0;
      for (int move = 0; move < 5; move++) {
        table.alterSource("SET (PLACEMENT = '" + (move % 2 == 0 ? "own" : "shared") + "')");
        for (int batch = random.nextInt(20); batch >= 0; batch--, sent++) {
          table.produce(0, "{bad");
        }
        if (move % 3 != 1) {
          assertThat(table.freshRejectOffsets())
              .isEqualTo(LongStream.range(0, sent).boxed().toList());
        }
      }
      assertThat(table.freshRejectOffsets()).isEqualTo(LongStream.range(0, sent).boxed().toList());
      assertThat(pipelineOf(table)).isNotEqualTo(pipelineOf(neighbour));
      assertThat(table.sql("SHOW CREATE TABLE $").toString()).contains("PLACEMENT = 'own'");
    }
  }

  @Test
  void aThreadThatHasLostItsShardCommitsNothing() throws Exception {
    String cluster = Unused.name("zombie");
    FreezingClock clock = new FreezingClock();
    try (DirectNode node =
            new DirectNode(
                cluster,
                Map.of("stream.threads", "1"),
                SharedKafka.bootstrapServers(),
                Unused.path(),
                clock);
        FedTable table = new FedTable(node)) {
      table.createTopic(1);
      table.create("");
      table.produce(0, "{bad");
      assertThat(table.freshRejectOffsets()).containsExactly(0L);
      String group = node.names().application(pipelineOf(table));

      clock.armed.set(true);
      try {
        table.produce(0, "{bad");
        clock.frozen.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        table
            .admin
            .removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions())
            .all()
            .get();
        DirectNode successor =
            DirectNode.start(cluster, Map.of("stream.threads", "1"), Unused.path());
        try (successor) {
          SharedKafka.topics()
              .awaitRecords(List.of(node.names().rejects(table.definition())), record -> true, 2);
        }
      } finally {
        clock.thawed.complete(true);
      }

      table.produce(0, "{bad");
      assertThat(table.freshRejectOffsets()).containsExactly(0L, 1L, 2L);
    }
  }

  private static PipelineId pipelineOf(FedTable table) {
    Table definition = table.definition();
    return PipelineId.of(definition, definition.sources().get(0));
  }

  /** Stops the next thread that reads a source's record, as a pause of its process would. */
  private static final class FreezingClock extends Clock {
    final AtomicBoolean armed = new AtomicBoolean();
    final CompletableFuture<Boolean> frozen = new CompletableFuture<>();
    final CompletableFuture<Boolean> thawed = new CompletableFuture<>();

    @Override
    public Instant instant() {
      if (Thread.currentThread().getName().contains(".source.")
          && armed.compareAndSet(true, false)) {
        frozen.complete(true);
        thawed.join();
      }
      return Instant.now();
    }

    @Override
    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
      return this;
    }
  }
}
