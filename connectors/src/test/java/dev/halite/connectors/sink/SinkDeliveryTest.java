package dev.halite.connectors.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.halite.testkit.fakes.FakeNode.Reply;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.RetriableException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SinkDeliveryTest extends SinkFixture {
  private static final Reply UNAVAILABLE = Reply.error(503, "UNAVAILABLE");

  @BeforeEach
  void defineTable() {
    table.define("id INT", "note VARCHAR");
  }

  @Test
  void gathersDeliveriesIntoBatchesAndSendsTheRestBeforeACommit() {
    start("batch.size=2", "linger.ms=500");

    put(row(1));
    assertThat(writes()).isEmpty();
    assertThat(timeouts).containsExactly(500L);
    put(row(2), row(3));
    assertThat(table.lines()).hasSize(2);

    assertThat(task.preCommit(OFFSETS)).isEqualTo(OFFSETS);
    assertThat(table.lines()).hasSize(3);
  }

  @Test
  void anOutageCommitsNothingAndEndsWithEachRowWrittenOnceInOrder() {
    start();
    put(row(1));
    SinkRecord third = row(3);
    node.queue(Reply.NONE, Reply.error(504, "TIMEOUT"), UNAVAILABLE);

    put(row(2));
    assertThat(task.preCommit(OFFSETS)).isEmpty();
    assertThatThrownBy(() -> put(third)).isInstanceOf(RetriableException.class);
    put(third);

    assertThat(table.lines()).containsExactly("{'id':1}", "{'id':2}", "{'id':3}");
    assertThat(writes().subList(1, 5))
        .as("the same body under the same id")
        .containsOnly(writes().get(1));
    assertThat(task.preCommit(OFFSETS)).isEqualTo(OFFSETS);
  }

  @Test
  void takesRecordsWhileABatchIsOnItsWayAndReportsItsRejectsLater() {
    Queue<Runnable> requests = new ArrayDeque<>();
    sender = requests::add;
    start("batch.size=2", "linger.ms=500");

    put(row(1), record(2, Map.of("note", "refuse")));
    put(row(3));
    assertThat(requests).hasSize(1);

    requests.remove().run();
    put();
    assertThat(table.lines()).containsExactly("{'id':1}");
    assertThat(errant).containsOnlyKeys(1L);
  }

  @Test
  void rowsSentInTheBackgroundArriveOnceAndInOrderThroughFailures() {
    sender = request -> new Thread(request).start();
    start("batch.size=3", "linger.ms=500");
    Random random = new Random(5);

    for (int id = 0; id < 100; id++) {
      SinkRecord row = row(id);
      if (id > 0 && random.nextInt(8) == 0) {
        node.queue(UNAVAILABLE);
      }
      while (catchThrowableOfType(RetriableException.class, () -> put(row)) != null) {
        assertThat(table.lines()).doesNotContain("{'id':" + id + "}");
      }
      if (random.nextInt(8) == 0) {
        task.close(List.of(new TopicPartition("t", 1)));
      }
    }
    assertThat(IntStream.range(0, 100).anyMatch(attempt -> !task.preCommit(OFFSETS).isEmpty()))
        .isTrue();

    assertThat(table.lines())
        .isEqualTo(IntStream.range(0, 100).mapToObj(id -> "{'id':" + id + "}").toList());
  }

  @Test
  void sendsNothingMoreForAPartitionThatItHasLost() {
    start("linger.ms=500");
    put(row(1), new SinkRecord("t", 1, null, 2, null, Map.of(), 0));

    task.close(List.of(new TopicPartition("t", 0)));
    task.preCommit(OFFSETS);

    assertThat(table.lines()).containsExactly("{'id':2}");
  }

  @Test
  void withoutAReporterARejectedRecordStopsTheTaskAndIsNeverCommitted() {
    reporter = null;
    start("linger.ms=500");
    put(record(1, Map.of("note", "refuse")));

    assertThat(task.preCommit(OFFSETS)).isEmpty();
    assertThat(task.preCommit(OFFSETS)).isEmpty();
    assertThatThrownBy(this::put)
        .hasMessageContainingAll("offset 0 of t-0", "It does not fit.", "errors.tolerance");
  }

  @Test
  void aRejectThatStopsALaterDeliveryIsNotCommittedAsTheTaskEnds() {
    Queue<Runnable> requests = startWithARejectOnItsWay();
    requests.remove().run();

    assertThatThrownBy(this::put).hasMessageContaining("offset 0 of t-0");
    assertThat(task.preCommit(OFFSETS)).isEmpty();
  }

  @Test
  void aRejectThatComesAsAPartitionIsLostIsNotCommittedAndTheRestIsNotSent() {
    Queue<Runnable> requests = startWithARejectOnItsWay();
    put(new SinkRecord("t", 1, null, 3, null, Map.of(), 0));
    requests.remove().run();

    assertThatThrownBy(() -> task.close(List.of(new TopicPartition("t", 1))))
        .hasMessageContaining("offset 0 of t-0");
    assertThat(task.preCommit(OFFSETS)).isEmpty();
    assertThat(table.lines()).containsExactly("{'id':2}");
  }

  @Test
  void aRefusalThatWillNotPassStopsTheTask() {
    start();
    node.queue(Reply.error(403, "FORBIDDEN"));

    assertThatThrownBy(() -> put(row(1)))
        .isNotInstanceOf(RetriableException.class)
        .hasMessageContaining("FORBIDDEN");
  }

  /** There is no reporter. Later requests are answered at once. */
  private Queue<Runnable> startWithARejectOnItsWay() {
    Queue<Runnable> requests = new ArrayDeque<>();
    sender = requests::add;
    reporter = null;
    start("batch.size=2", "linger.ms=500");
    put(record(1, Map.of("note", "refuse")), row(2));
    sender = Runnable::run;
    return requests;
  }

  private SinkRecord row(int id) {
    return record(id, Map.of());
  }
}
