package dev.halite.server.demo;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Writes;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.statements.Engine;
import java.io.PrintWriter;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;

/** The demo's definitions, and the queries that show what each is for. */
public final class Demo {
  public static final String CLICKS_TOPIC = "clicks";

  private static final String ORDERS_TOPIC = "orders";
  private static final Duration TIMEOUT = Duration.ofMinutes(5);
  private static final long QUERY_BYTES = 1 << 20;

  private static final List<String> SETUP =
      List.of(
          """
          CREATE TABLE IF NOT EXISTS orders (
            orderId BIGINT, storeId VARCHAR, goodsId VARCHAR, goodsPrice DECIMAL(8,2), quantity INT,
            status VARCHAR, info VARCHAR, orderTime TIMESTAMP,
            PRIMARY KEY (hash32(orderId), orderId))
          PARTITIONS 4 WITH (KAFKA_TOPIC = 'orders')
          """,
          """
          CREATE INDEX IF NOT EXISTS by_goods USING SEARCH ON orders
            (storeId, goodsId, goodsPrice, quantity, info(type=text, analyzer=english))
          PARTITION BY hash(storeId(salt_factor=1), goodsId(salt_factor=2)) PARTITIONS 8
          """,
          """
          CREATE INDEX IF NOT EXISTS by_time USING SEARCH ON orders (orderTime, storeId, status, goodsPrice)
          PARTITION BY hash(storeId) PARTITIONS 8 PARTITION BY RANGE time(orderTime)
          WITH (RANGE_TIME_PARTITION_START = '28d', RANGE_TIME_PARTITION_INTERVAL = '1d',
            RANGE_TIME_PARTITION_TTL = '90d')
          """,
          "SELECT COUNT(*) FROM orders");

  static final String CLICKS_TABLE =
      "CREATE TABLE clicks WITH (KAFKA_TOPIC = '" + CLICKS_TOPIC + "')";

  /** A query to try, and what it shows. */
  record Suggestion(String lesson, String sql) {}

  static final List<Suggestion> SUGGESTIONS =
      List.of(
          new Suggestion(
              "The table's hashed key reads one partition of 4",
              "SELECT * FROM orders WHERE orderId = 42"),
          new Suggestion(
              "The salted index reads 4 partitions of 8 for a store, 2 for a product and 1 for"
                  + " both",
              "SELECT goodsId, SUM(quantity) AS sold FROM orders WHERE storeId = 's1' GROUP BY"
                  + " goodsId ORDER BY sold DESC LIMIT 5"),
          new Suggestion(
              "The time-partitioned index reads only the last few days",
              "SELECT status, COUNT(*) FROM orders WHERE orderTime > NOW() - INTERVAL '3' DAY"
                  + " GROUP BY status"),
          new Suggestion(
              "Full-text search",
              "SELECT orderId, info, goodsPrice FROM orders WHERE MATCH(info) AGAINST('+red +mugs')"
                  + " LIMIT 5"),
          new Suggestion(
              "What a query reads, and why",
              "EXPLAIN SELECT COUNT(*) FROM orders WHERE storeId = 's1' AND goodsId = 'g7'"));

  private Demo() {}

  public static DemoFeed feedOrders(String bootstrapServers, Clock clock) {
    return DemoFeed.start(bootstrapServers, ORDERS_TOPIC, new DemoOrders(), clock);
  }

  /** The clicks get no table: making one is the first step of the README and the tutorial. */
  public static DemoFeed feedClicks(String bootstrapServers, String topic, Clock clock) {
    return DemoFeed.start(bootstrapServers, topic, new DemoClicks(), clock);
  }

  /** Creates whatever is missing, and returns once the orders so far can be queried. */
  public static void define(Engine engine) {
    try {
      SETUP.forEach(sql -> engine.execute(freshRequest(sql)));
    } catch (HaliteException failure) {
      throw failure.about("The demo cannot set up the table orders");
    }
  }

  public static void printSuggestions(URI url, PrintWriter out) {
    out.println();
    out.println(
        "Orders are flowing from the topic "
            + ORDERS_TOPIC
            + " into the table orders. Open the console, or a shell in another terminal:");
    out.println();
    out.println("  " + url);
    out.println("  ./halite sql --url " + url);
    out.println();
    out.println("Clicks are flowing into another topic. Make a table of it, in Topics or with:");
    out.println();
    out.println("  " + CLICKS_TABLE + ";");
    out.println();
    out.println("Then try these on the orders:");
    for (Suggestion suggestion : SUGGESTIONS) {
      out.println();
      out.println("  -- " + suggestion.lesson());
      out.println("  " + suggestion.sql() + ";");
    }
  }

  private static StatementRequest freshRequest(String sql) {
    return new StatementRequest(
        sql,
        List.of(),
        Catalog.DEFAULT_DATABASE,
        /* fresh= */ true,
        Writes.Ack.VISIBLE,
        /* requestId= */ null,
        /* pageSize= */ 1,
        /* cursor= */ null,
        StatementRequest.Scope.GLOBAL,
        /* allowStale= */ false,
        Deadline.after(TIMEOUT),
        QUERY_BYTES,
        Permissions.EVERYTHING);
  }
}
