package dev.halite.benchmarks.scenarios;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.math.IntMath;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.benchmarks.datasets.Order;
import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.harness.BrokerClient;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.systems.HaliteNode;
import dev.halite.config.limits.Deadline;
import dev.halite.connectors.client.HaliteClient;
import java.io.IOException;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Equal tables of orders, each with a search index and a topic of its own. Events are staged in one
 * open transaction, as in {@link InputTopic}, and each is a new order.
 */
final class TableGroup implements AutoCloseable {
  private static final String INDEX =
      "CREATE INDEX idx USING SEARCH ON %s (storeId, goodsId, price, quantity, status, orderTime)";

  private static final Duration POLL = Duration.ofMillis(50);

  private final HaliteClient client;
  private final BrokerClient broker;
  private final String prefix;
  private final Producer<byte[], byte[]> producer;
  private final int topicPartitions;
  private final List<String> tables = new ArrayList<>();
  private final Map<String, Long> priceSums = new HashMap<>();
  private long rowsEach;
  private long sent;

  /** The times of the two statements that add a table, in milliseconds. */
  record Creation(double table, double index) {}

  TableGroup(ScenarioRun run, HaliteNode node, String prefix, int topicPartitions) {
    this.client = node.client();
    this.broker = run.testbed().broker();
    this.prefix = prefix;
    this.topicPartitions = topicPartitions;
    producer = broker.newTransactionalProducer("feed-" + prefix);
    producer.initTransactions();
  }

  /** A group of one table, whose topic has as many partitions as in the other scenarios. */
  static TableGroup ofOne(ScenarioRun run, HaliteNode node, String prefix, String placement)
      throws IOException {
    TableGroup group = new TableGroup(run, node, prefix, InputTopic.PARTITIONS);
    group.add(placement);
    return group;
  }

  /** Adds a table. No event may have been sent yet. */
  @CanIgnoreReturnValue
  Creation add(String placement) throws IOException {
    checkState(sent == 0, "The tables would differ in size.");
    String name = prefix + tables.size();
    broker.createTopic(name, topicPartitions, Map.of());
    tables.add(name);
    return new Creation(
        Timing.millis(() -> client.sql(OrderTable.definition(name, placement))),
        Timing.millis(() -> client.sql(INDEX.formatted(name))));
  }

  String first() {
    return tables.get(0);
  }

  /**
   * Spreads events evenly, and returns their rate in events a second until every index has them.
   */
  @CanIgnoreReturnValue
  double ingest(int events) throws IOException {
    stage(events);
    return events / Timing.millis(this::releaseAndAwait) * 1000;
  }

  /** {@code events} must be a multiple of the number of tables. */
  void stage(int events) {
    int each = IntMath.divide(events, tables.size(), RoundingMode.UNNECESSARY);
    producer.beginTransaction();
    for (String table : tables) {
      for (int event = 0; event < each; event++) {
        Order order = OrderTable.newOrder(sent++);
        priceSums.merge(table, order.price(), Long::sum);
        byte[] key = Long.toString(order.id()).getBytes(UTF_8);
        var unused =
            producer.send(
                new ProducerRecord<>(table, event % topicPartitions, key, order.event().value()));
      }
    }
    producer.flush();
    rowsEach += each;
  }

  void releaseAndAwait() {
    producer.commitTransaction();
    awaitRows();
  }

  /** Returns once every index counts all rows. A fresh read of each would add its own commits. */
  void awaitRows() {
    Deadline deadline = Deadline.after(Timing.LOAD_TIMEOUT);
    for (String table : tables) {
      while (!client
          .sql("SELECT COUNT(*) FROM " + table + " FORCE INDEX (idx)")
          .rows()
          .equals(List.of(List.of(rowsEach)))) {
        checkState(!deadline.hasPassed(), "%s never had %s rows.", table, rowsEach);
        Timing.pause(POLL);
      }
    }
  }

  /** Throws unless each table and each index holds the orders that were sent to it. */
  void check() {
    for (String table : tables) {
      for (String path : List.of("PRIMARY", "idx")) {
        AnswerChecks.expect(
            "the totals of " + table + " through " + path,
            client
                .sql("SELECT COUNT(*), SUM(price) FROM %s FORCE INDEX (%s)".formatted(table, path))
                .rows(),
            List.of(List.of(rowsEach, requireNonNull(priceSums.get(table)))));
      }
    }
  }

  /** Leaves the tables, since their purge would run beside later rounds. */
  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
