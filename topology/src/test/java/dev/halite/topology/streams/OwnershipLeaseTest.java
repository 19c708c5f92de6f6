package dev.halite.topology.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import dev.halite.topology.barriers.OwnershipCheck;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An owner's right to answer, as its contact with the group comes and goes. */
class OwnershipLeaseTest {
  private long nanos;
  private double heartbeats;
  private long visibleOffset = 10;
  private final List<CompletableFuture<RecordMetadata>> barriers = new ArrayList<>();
  private final GroupLease lease =
      new GroupLease(
          Duration.ofSeconds(6),
          new Ticker() {
            @Override
            public long read() {
              return nanos;
            }
          });
  private final OwnershipCheck ownership =
      new OwnershipCheck(this::sendBarrier, () -> visibleOffset);

  @BeforeEach
  void watchOneConsumer() {
    lease.watch(
        List.of(
            new Metric() {
              @Override
              public MetricName metricName() {
                return new MetricName(
                    "heartbeat-total",
                    "consumer-coordinator-metrics",
                    "",
                    Map.of("client-id", "main-consumer"));
              }

              @Override
              public Object metricValue() {
                return heartbeats;
              }
            }));
  }

  @Test
  void aRestoredOwnerAnswersWithoutABarrierWhileHeartbeatsGoOn() {
    ownership.gain(lease, true);
    for (int second = 0; second < 20; second++) {
      heartbeatAfter(1);
      assertThat(ownership.isCurrent()).isTrue();
    }
    assertThat(barriers).isEmpty();

    ownership.lose();
    assertThat(ownership.isCurrent()).isFalse();
  }

  @Test
  void aPausedOwnerAnswersAgainOnlyOnceANewBarrierHasPassed() {
    ownership.gain(lease, true);
    nanos += Duration.ofSeconds(7).toNanos();
    assertThat(ownership.isCurrent()).as("just woken").isFalse();
    heartbeatAfter(0);
    assertThat(ownership.isCurrent()).as("a reply that may predate the pause").isFalse();
    heartbeatAfter(1);
    assertThat(ownership.isCurrent()).as("in contact again").isFalse();

    barriers.get(0).complete(at(12));
    assertThat(ownership.isCurrent()).as("barrier sent").isFalse();
    visibleOffset = 12;
    assertThat(ownership.isCurrent()).isTrue();
    assertThat(barriers).hasSize(1);
  }

  @Test
  void aRestoreThatEndsAfterAPauseProvesNothing() {
    heartbeatAfter(7);
    heartbeatAfter(1);
    ownership.gain(lease, true);

    assertThat(lease.isFresh()).isTrue();
    assertThat(ownership.isCurrent()).isFalse();
    barriers.get(0).complete(at(10));
    assertThat(ownership.isCurrent()).isTrue();
  }

  @Test
  void aBarrierThatKafkaRefusedIsSentAgain() {
    ownership.gain(lease, false);
    assertThat(ownership.isCurrent()).isFalse();
    barriers.get(0).completeExceptionally(new KafkaException("no leader"));
    assertThat(ownership.isCurrent()).isFalse();
    barriers.get(1).complete(at(10));
    assertThat(ownership.isCurrent()).isTrue();
  }

  private void heartbeatAfter(int seconds) {
    nanos += Duration.ofSeconds(seconds).toNanos();
    heartbeats++;
    lease.sample();
  }

  private CompletableFuture<RecordMetadata> sendBarrier() {
    CompletableFuture<RecordMetadata> sent = new CompletableFuture<>();
    barriers.add(sent);
    return sent;
  }

  private static RecordMetadata at(long offset) {
    return new RecordMetadata(new TopicPartition("t", 0), offset, 0, 0, 0, 0);
  }
}
