package dev.halite.benchmarks.scenarios;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.benchmarks.datasets.DatasetSchema;
import dev.halite.benchmarks.datasets.DebeziumOrders;
import dev.halite.benchmarks.datasets.GeneratedOrders;
import dev.halite.benchmarks.datasets.Order;
import dev.halite.benchmarks.datasets.ProtobufOrders;
import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.systems.HaliteNode;
import dev.halite.benchmarks.systems.SchemaRegistry;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.Result;
import dev.halite.connectors.client.SqlRequest;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A table of generated orders, and the topic of the same name that is its source. */
final class OrderTable implements AutoCloseable {
  static final String KEY_BY_CUSTOMER = "hash32(customerId), customerId, id";
  static final String KEY_BY_ID = "hash32(id), id";

  private static final String COLUMNS =
      """
      customerId BIGINT, id BIGINT, storeId VARCHAR, goodsId VARCHAR, price INT, quantity INT,
        status VARCHAR, orderTime TIMESTAMP, revision BIGINT, note VARCHAR
      """;
  private static final String JSON = "KEY_FORMAT = 'string', VALUE_FORMAT = 'json'";
  private static final String INDEX =
      """
      CREATE INDEX idx USING SEARCH ON %s (storeId, goodsId, price, quantity, status, orderTime)
        PARTITION BY hash(storeId(salt_factor=2), goodsId(salt_factor=2)) PARTITIONS 16
      """;
  private static final GeneratedOrders ORDERS = new GeneratedOrders(1_000_000);

  private final HaliteClient client;
  private final InputTopic topic;
  private final LongFunction<Order> orders;
  private final Function<Order, InputTopic.Event> format;
  private String path = "PRIMARY";
  private boolean hasSource = true;

  private OrderTable(
      HaliteNode node,
      InputTopic topic,
      LongFunction<Order> orders,
      Function<Order, InputTopic.Event> format,
      String... statements) {
    this.client = node.client();
    this.topic = topic;
    this.orders = orders;
    this.format = format;
    for (String statement : statements) {
      client.sql(statement);
    }
  }

  /** A table with a source of plain JSON. */
  static OrderTable json(ScenarioRun run, HaliteNode node, String name, String key) {
    return new OrderTable(
        node,
        topic(run, name),
        OrderTable::order,
        Order::event,
        createTable(name, primaryKey(key)) + readsTopic(name, JSON));
  }

  /** A table without a source, which another program fills from its topic. */
  static OrderTable fedFromOutside(ScenarioRun run, String name) {
    OrderTable table =
        new OrderTable(
            run.node(),
            topic(run, name),
            OrderTable::order,
            Order::event,
            createTable(name, primaryKey(KEY_BY_CUSTOMER)));
    table.hasSource = false;
    return table;
  }

  /** A mirror of a database whose key is the order's id. */
  static OrderTable mirror(ScenarioRun run, String name, String key) {
    InputTopic topic = new InputTopic(run.testbed().broker(), name, DebeziumOrders::key);
    return new OrderTable(
        run.node(),
        topic,
        OrderTable::order,
        DebeziumOrders::event,
        createTable(name, primaryKey(key))
            + readsTopic(name, "KEY_FORMAT = 'json', ENVELOPE = 'debezium'"));
  }

  /** A table whose source finds Protobuf from the registered schema. */
  static OrderTable protobuf(ScenarioRun run, String name, String key) throws IOException {
    int schemaId = SchemaRegistry.registerProtobuf(run.testbed(), name, ProtobufOrders.SCHEMA);
    return new OrderTable(
        run.node(),
        topic(run, name),
        OrderTable::order,
        order -> ProtobufOrders.event(schemaId, order),
        createTable(name, primaryKey(key)) + readsTopic(name, JSON));
  }

  /** A table of orders that are never updated, and also have a {@code uuid}. A null key is none. */
  static OrderTable insertOnly(ScenarioRun run, String name, @Nullable String key) {
    String more = ", uuid VARCHAR" + (key == null ? "" : primaryKey(key));
    return new OrderTable(
        run.node(),
        topic(run, name),
        OrderTable::newOrder,
        order -> order.eventWith(Map.of("uuid", DatasetSchema.keyOf(order.id()))),
        createTable(name, more) + readsTopic(name, JSON));
  }

  /** A table of orders that also have a nested {@code buyer.city}. The mapping may be empty. */
  static OrderTable nested(ScenarioRun run, String name, String mapping) {
    return new OrderTable(
        run.node(),
        topic(run, name),
        OrderTable::order,
        order ->
            order.eventWith(Map.of("buyer", Map.of("city", "city-" + order.customerId() % 100))),
        createTable(name, ", \"buyer.city\" VARCHAR" + primaryKey(KEY_BY_CUSTOMER)),
        "CREATE SOURCE feed ON " + name + readsTopic(name, JSON) + " " + mapping);
  }

  /** The table that a statement creates for a topic which was filled from {@link #newOrder}. */
  static OrderTable inferred(ScenarioRun run, InputTopic topic, String statement) {
    return new OrderTable(run.node(), topic, OrderTable::newOrder, Order::event, statement);
  }

  /** The statement that creates a table with a source of plain JSON, in a pool of this kind. */
  static String definition(String name, String placement) {
    return createTable(name, primaryKey(KEY_BY_CUSTOMER))
        + readsTopic(name, JSON + ", PLACEMENT = '" + placement + "'");
  }

  /** The order at a position of a stream without updates, whose ids are serial. */
  static Order newOrder(long position) {
    return order(position).withId(position);
  }

  private static Order order(long position) {
    return ORDERS.order(position + 1);
  }

  private static InputTopic topic(ScenarioRun run, String name) {
    return new InputTopic(run.testbed().broker(), name);
  }

  private static String createTable(String name, String more) {
    return "CREATE TABLE " + name + " (" + COLUMNS + more + ")";
  }

  private static String primaryKey(String key) {
    return ", PRIMARY KEY (" + key + ")";
  }

  private static String readsTopic(String name, String options) {
    return " WITH (KAFKA_TOPIC = '" + name + "', " + options + ")";
  }

  void addIndex() {
    client.sql(INDEX.formatted(topic.name()));
    path = "idx";
  }

  /** Ingests the next events, and returns their rate in events a second until all can be read. */
  @CanIgnoreReturnValue
  double ingest(int count) throws IOException {
    topic.stage(LongStream.range(topic.sent(), topic.sent() + count).mapToObj(orders).map(format));
    List<Order> last = hasSource ? List.of() : lastOfEachPartition();
    return count
        / topic.timeRelease(
            () -> {
              for (Order order : last) {
                Timing.await("the order " + order.id(), () -> holds(order));
              }
              fresh("SELECT price FROM %s WHERE storeId > '' LIMIT 1");
            });
  }

  /** A writer that keeps each partition's order has sent everything once it has sent these. */
  private List<Order> lastOfEachPartition() {
    Map<Long, Order> last = new HashMap<>();
    for (long position = topic.sent() - 1;
        position >= 0 && last.size() < InputTopic.PARTITIONS;
        position--) {
      Order order = orders.apply(position);
      last.putIfAbsent(order.id() % InputTopic.PARTITIONS, order);
    }
    return List.copyOf(last.values());
  }

  private boolean holds(Order order) {
    String sql =
        "SELECT id FROM " + topic.name() + " WHERE customerId = ? AND id = ? AND revision = ?";
    return !client.sql(sql, order.customerId(), order.id(), order.revision()).rows().isEmpty();
  }

  /** Throws unless the table, or its index if it has one, holds the orders that were sent. */
  void check() {
    Map<Long, Long> prices = new HashMap<>();
    LongStream.range(0, topic.sent())
        .mapToObj(orders)
        .forEach(order -> prices.put(order.id(), order.price()));
    long sum = prices.values().stream().mapToLong(Long::longValue).sum();
    AnswerChecks.expect(
        "the totals of " + topic.name(),
        fresh("SELECT COUNT(*), SUM(price) FROM %s").rows(),
        List.of(List.of((long) prices.size(), sum)));
  }

  /** Runs a query in which {@code %s} stands for the table, once it has all that was sent. */
  @CanIgnoreReturnValue
  Result fresh(String query) {
    String sql = query.formatted(topic.name() + " FORCE INDEX (" + path + ")");
    return client.sql(SqlRequest.of(sql).fresh().timeout(Timing.TIMEOUT));
  }

  @Override
  public void close() {
    topic.close();
    client.sql("DROP TABLE " + topic.name());
  }
}
