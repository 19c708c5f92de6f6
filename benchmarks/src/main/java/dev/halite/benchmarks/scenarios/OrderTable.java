package dev.halite.benchmarks.scenarios;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.benchmarks.datasets.DebeziumOrders;
import dev.halite.benchmarks.datasets.GeneratedOrders;
import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.systems.HaliteNode;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.Result;
import dev.halite.connectors.client.SqlRequest;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/** A table of generated orders, and the topic of the same name that is its source. */
final class OrderTable implements AutoCloseable {
  static final String KEY_BY_CUSTOMER = "hash32(customerId), customerId, id";
  static final String KEY_BY_ID = "hash32(id), id";

  private static final String DEFINITION =
      """
      CREATE TABLE %1$s (customerId BIGINT, id BIGINT, storeId VARCHAR, goodsId VARCHAR, price INT,
        quantity INT, status VARCHAR, orderTime TIMESTAMP, revision BIGINT, note VARCHAR,
        PRIMARY KEY (%2$s)) WITH (KAFKA_TOPIC = '%1$s', %3$s)
      """;
  private static final String INDEX =
      """
      CREATE INDEX idx USING SEARCH ON %s (storeId, goodsId, price, quantity, status, orderTime)
        PARTITION BY hash(storeId(salt_factor=2), goodsId(salt_factor=2)) PARTITIONS 16
      """;
  private static final GeneratedOrders ORDERS = new GeneratedOrders(1_000_000);

  private final HaliteClient client;
  private final InputTopic topic;
  private final LongFunction<InputTopic.Event> events;
  private String path = "PRIMARY";

  private OrderTable(
      HaliteNode node,
      InputTopic topic,
      String key,
      String options,
      LongFunction<InputTopic.Event> events) {
    this.client = node.client();
    this.topic = topic;
    this.events = events;
    client.sql(DEFINITION.formatted(topic.name(), key, options));
  }

  /** A table with a source of plain JSON. */
  static OrderTable json(ScenarioRun run, HaliteNode node, String name, String key) {
    InputTopic topic = new InputTopic(run.testbed().broker(), name);
    return new OrderTable(
        node, topic, key, "KEY_FORMAT = 'string', VALUE_FORMAT = 'json'", ORDERS::event);
  }

  /** A mirror of a database whose key is the order's id. */
  static OrderTable mirror(ScenarioRun run, String name, String key) {
    InputTopic topic = new InputTopic(run.testbed().broker(), name, DebeziumOrders::key);
    return new OrderTable(
        run.node(),
        topic,
        key,
        "KEY_FORMAT = 'json', ENVELOPE = 'debezium'",
        position -> DebeziumOrders.event(ORDERS.order(position + 1)));
  }

  void addIndex() {
    client.sql(INDEX.formatted(topic.name()));
    path = "idx";
  }

  /** Ingests the next events, and returns their rate in events a second until all can be read. */
  @CanIgnoreReturnValue
  double ingest(int count) throws IOException {
    topic.stage(LongStream.range(topic.sent(), topic.sent() + count).mapToObj(events));
    return count
        / topic.timeRelease(() -> fresh("SELECT price FROM %s WHERE storeId > '' LIMIT 1"));
  }

  /** Throws unless the table, or its index if it has one, holds the orders that were sent. */
  void check() {
    Map<Long, Long> prices = new HashMap<>();
    LongStream.rangeClosed(1, topic.sent())
        .mapToObj(ORDERS::order)
        .forEach(order -> prices.put(order.id(), order.price()));
    long sum = prices.values().stream().mapToLong(Long::longValue).sum();
    AnswerChecks.expect(
        "the totals of " + topic.name(),
        fresh("SELECT COUNT(*), SUM(price) FROM %s").rows(),
        List.of(List.of((long) prices.size(), sum)));
  }

  @CanIgnoreReturnValue
  private Result fresh(String query) {
    String sql = query.formatted(topic.name() + " FORCE INDEX (" + path + ")");
    return client.sql(SqlRequest.of(sql).fresh().timeout(Timing.TIMEOUT));
  }

  @Override
  public void close() {
    topic.close();
    client.sql("DROP TABLE " + topic.name());
  }
}
