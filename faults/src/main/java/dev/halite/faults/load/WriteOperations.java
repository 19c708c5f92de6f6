package dev.halite.faults.load;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Futures;
import dev.halite.connectors.client.Ack;
import dev.halite.connectors.client.HaliteClientException;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.faults.history.History;
import dev.halite.faults.history.HistoryEvent;
import dev.halite.faults.processes.Cluster;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import java.net.ConnectException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Every kind of write, each recorded in the history. Any thread may call. */
public final class WriteOperations implements AutoCloseable {
  private static final int NOTES_PER_BURST = 1000;
  private static final int ROWS_PER_MOVE = 50;
  private static final Set<String> NOTHING_WAS_DONE = Set.of("UNAVAILABLE", "OVERLOADED");

  private final Cluster cluster;
  private final NodeCalls calls;
  private final History history;
  private final Clock clock;
  private final Producer<String, String> producer;
  private final AtomicLong newRows = new AtomicLong();
  private final AtomicLong paidDebts = new AtomicLong();

  public WriteOperations(Cluster cluster, NodeCalls calls, History history, Clock clock) {
    this.clock = clock;
    this.cluster = cluster;
    this.calls = calls;
    this.history = history;
    this.producer =
        new KafkaProducer<>(
            Map.of(
                ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, cluster.bootstrapServers(),
                ProducerConfig.MAX_BLOCK_MS_CONFIG, Timeouts.LIMIT.toMillis(),
                ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, (int) Timeouts.LIMIT.toMillis()),
            new StringSerializer(),
            new StringSerializer());
  }

  public void setUp() {
    NodeProcess node = cluster.running().get(0);
    createTopic(TallyTable.TOPIC);
    TallyTable.DEFINITIONS.forEach(definition -> calls.untilAnswered(node, definition));
    Stream<String> counters =
        Stream.concat(TallyTable.COUNTERS.stream(), Stream.of(TallyTable.UNREPEATED));
    upload(node, counters.map(tally -> TallyTable.row(tally, 0, 0)), Ack.VISIBLE);
    fill(node, TallyTable.BALLAST, TallyTable.BALLAST_ROWS, 1);
    fill(node, TallyTable.DEBTS, TallyTable.DEBT_ROWS, -1);
    fill(node, TallyTable.MOVERS, TallyTable.MOVING_ROWS, 1);
  }

  void createTopic(String name) {
    NewTopic events = new NewTopic(name, 2, (short) cluster.brokers().size());
    Futures.getUnchecked(cluster.admin().createTopics(List.of(events)).all());
  }

  /** Makes one write of a random kind. The first attempt goes to this node. */
  void any(NodeProcess node, Random random) {
    switch (random.nextInt(8)) {
      case 0 -> uploadRow(node);
      case 1 -> payDebt(node);
      case 2 -> raiseOnce(node, NodeCalls.TIME_LIMIT);
      default ->
          raise(node, List.of(TallyTable.COUNTERS.get(random.nextInt(TallyTable.COUNTERS.size()))));
    }
  }

  /** Returns once a write to every counter, and so to every partition, has been acknowledged. */
  public void raiseAll(NodeProcess node) {
    raise(node, TallyTable.COUNTERS);
  }

  /** Rewrites half a megabyte of notes. */
  public void burst(NodeProcess node, Random random) {
    upload(
        node, Stream.generate(() -> TallyTable.note(random)).limit(NOTES_PER_BURST), Ack.DURABLE);
  }

  /** Rewrites some notes, and returns once they are visible. */
  public void rewriteNotes(NodeProcess node, Random random, int notes) {
    upload(node, Stream.generate(() -> TallyTable.note(random)).limit(notes), Ack.VISIBLE);
  }

  /** Sends a burst through the source's topic. */
  public void burstOfEvents(Random random) {
    produce(Stream.generate(() -> TallyTable.note(random)).limit(NOTES_PER_BURST).toList());
  }

  /** Gives some of the movers new places and times. */
  void move(NodeProcess node, Random random) {
    Instant now = clock.instant();
    upload(
        node,
        Stream.generate(() -> TallyTable.move(random, now)).limit(ROWS_PER_MOVE),
        Ack.DURABLE);
  }

  /** Makes a visible write that is never retried. */
  public void raiseOnce(NodeProcess node, Duration limit) {
    SqlRequest raise = increment(List.of(TallyTable.UNREPEATED)).timeout(limit);
    sendOnce(node, TallyTable.UNREPEATED, raise, HistoryEvent.Outcome.VISIBLE);
  }

  /** Makes a durable write of a new row, and never retries it. */
  public void insertOnce(NodeProcess node, Duration limit) {
    SqlRequest upsert =
        SqlRequest.of(
            "UPSERT INTO tallies (id, tally, n) VALUES (?, ?, 1)",
            TallyTable.idOf(TallyTable.UPLOADED, newRows.incrementAndGet()),
            TallyTable.UPLOADED);
    sendOnce(
        node,
        TallyTable.UPLOADED,
        upsert.ack(Ack.DURABLE).timeout(limit),
        HistoryEvent.Outcome.DURABLE);
  }

  void produceRow() {
    long write = history.send(TallyTable.SOURCED, 1);
    produce(List.of(TallyTable.row(TallyTable.SOURCED, newRows.incrementAndGet(), 1)));
    history.settle(write, HistoryEvent.Outcome.DURABLE);
  }

  /** Begins to add a column. The future ends with the attempt. */
  public CompletableFuture<Void> addColumn(NodeProcess node) {
    long write = history.send(TallyTable.COLUMNS, 1);
    return calls
        .begin(node, "ALTER TABLE tallies ADD COLUMN added" + write + " INT")
        .thenAccept(
            added ->
                history.settle(
                    write, added ? HistoryEvent.Outcome.VISIBLE : HistoryEvent.Outcome.UNKNOWN));
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }

  private void fill(NodeProcess node, String tally, int rows, long n) {
    long write = history.send(tally, rows * n);
    upload(
        node, IntStream.range(0, rows).mapToObj(row -> TallyTable.row(tally, row, n)), Ack.VISIBLE);
    history.settle(write, HistoryEvent.Outcome.VISIBLE);
  }

  private void raise(NodeProcess node, List<String> counters) {
    List<Long> writes = counters.stream().map(counter -> history.send(counter, 1)).toList();
    SqlRequest raise = increment(counters).requestId("write" + writes.get(0));
    Long affected =
        calls.untilAnswered(node, "a raise of " + counters, client -> client.sql(raise)).affected();
    checkState(
        Objects.equals(affected, (long) counters.size()),
        "Write %s to %s changed %s rows.",
        writes.get(0),
        counters,
        affected);
    writes.forEach(write -> history.settle(write, HistoryEvent.Outcome.VISIBLE));
  }

  private void sendOnce(
      NodeProcess node, String tally, SqlRequest request, HistoryEvent.Outcome promise) {
    long write = history.send(tally, 1);
    try {
      node.client().sql(request);
      history.settle(write, promise);
    } catch (HaliteClientException failure) {
      calls.requireTransient(node, failure);
      boolean refused =
          NOTHING_WAS_DONE.contains(failure.code())
              || failure.getCause() instanceof ConnectException;
      history.settle(write, refused ? HistoryEvent.Outcome.REFUSED : HistoryEvent.Outcome.UNKNOWN);
    }
  }

  private void payDebt(NodeProcess node) {
    long row = paidDebts.getAndIncrement();
    if (row < TallyTable.DEBT_ROWS) {
      long write = history.send(TallyTable.DEBTS, 1);
      SqlRequest delete =
          NodeCalls.request(
              "DELETE FROM tallies WHERE id = ?", TallyTable.idOf(TallyTable.DEBTS, row));
      calls.untilAnswered(node, "a delete", client -> client.sql(delete));
      history.settle(write, HistoryEvent.Outcome.VISIBLE);
    }
  }

  private void uploadRow(NodeProcess node) {
    long write = history.send(TallyTable.UPLOADED, 1);
    upload(
        node,
        Stream.of(TallyTable.row(TallyTable.UPLOADED, newRows.incrementAndGet(), 1)),
        Ack.DURABLE);
    history.settle(write, HistoryEvent.Outcome.DURABLE);
  }

  private void upload(NodeProcess node, Stream<String> lines, Ack ack) {
    upload(node, TallyTable.NAME, lines, ack);
  }

  void upload(NodeProcess node, String table, Stream<String> lines, Ack ack) {
    byte[] body = lines.collect(Collectors.joining("\n")).getBytes(UTF_8);
    List<?> rejected =
        calls.untilAnswered(node, "an upload", client -> client.write(table, body, ack)).rejected();
    checkState(rejected.isEmpty(), "Rows were rejected: %s", rejected);
  }

  private void produce(List<String> events) {
    produce(TallyTable.TOPIC, TallyTable.ACCEPTED, events);
  }

  /** Sends events, each of which raises the tally by one. */
  void produce(String topic, String tally, List<String> events) {
    long write = history.send(tally, events.size());
    events.stream()
        .map(event -> producer.send(new ProducerRecord<>(topic, event)))
        .toList()
        .forEach(Futures::getUnchecked);
    history.settle(write, HistoryEvent.Outcome.DURABLE);
  }

  private static SqlRequest increment(List<String> tallies) {
    return NodeCalls.request(
        tallies.stream()
            .map(tally -> String.valueOf(TallyTable.idOf(tally, 0)))
            .collect(Collectors.joining(", ", "UPDATE tallies SET n = n + 1 WHERE id IN (", ")")));
  }
}
