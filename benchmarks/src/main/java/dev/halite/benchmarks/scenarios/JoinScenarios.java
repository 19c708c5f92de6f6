package dev.halite.benchmarks.scenarios;

import static com.google.common.base.Preconditions.checkState;

import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.report.Measure;
import dev.halite.benchmarks.systems.PostgresDatabase;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.testkit.queries.Tpch;
import java.io.IOException;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** The scenarios that join a shop's tables, and that page through costly queries. */
final class JoinScenarios {
  private static final int ROUNDS = 7;
  private static final int LOOK_UPS_A_ROUND = 2_000;
  private static final int LINES_AN_ORDER = 4;
  private static final int ROWS_AN_INSERT = 50_000;
  private static final int PAGE_ROWS = 1_000;

  private static final String BY_REGION =
      "SELECT region, COUNT(*), SUM(price) FROM orders o JOIN stores s ON s.id = o.store GROUP BY"
          + " region ORDER BY region";
  private static final String BY_KEY =
      "SELECT o.id, o.price, c.name, l.line, l.quantity FROM orders o JOIN customers c ON c.id ="
          + " o.customer JOIN lines l ON l.order_id = o.id WHERE o.id = ?";

  private JoinScenarios() {}

  /**
   * A million orders by their stores' regions, beside PostgreSQL; and one order with its customer
   * and lines, against reading the order alone.
   */
  static void joins(ScenarioRun run) throws IOException {
    HaliteClient halite = run.node().client();
    int orders = run.scaled(1_000_000);
    try (PostgresDatabase postgres = new PostgresDatabase(run.testbed())) {
      createOrders(orders, halite::sql);
      createOrders(orders, postgres::sql);
      postgres.sql("VACUUM ANALYZE");
      compareRegions(run, Measure.UNINDEXED_JOIN, postgres);
      halite.sql(
          SqlRequest.of("CREATE INDEX idx USING SEARCH ON orders (store, price)")
              .timeout(Duration.ofMinutes(10)));
      postgres.sql("CREATE INDEX ON orders (store) INCLUDE (price)");
      postgres.sql("VACUUM ANALYZE");
      compareRegions(run, Measure.STAR_JOIN, postgres);
    }
    int withLines = orders / 10;
    halite.sql("CREATE TABLE customers (id INT PRIMARY KEY, name VARCHAR)");
    halite.sql(
        "CREATE TABLE lines (order_id INT, line INT, quantity INT, PRIMARY KEY (hash32(order_id),"
            + " order_id, line))");
    fill("customers", "n, 'customer ' || n", 100_000, halite::sql);
    fill(
        "lines",
        "n / %1$d, n %% %1$d, n %% 7".formatted(LINES_AN_ORDER),
        withLines * LINES_AN_ORDER,
        halite::sql);
    SplittableRandom random = new SplittableRandom(1);
    BiFunction<String, Integer, ScenarioRun.Side> lookUps =
        (sql, rows) ->
            () ->
                Timing.meanMillis(
                    LOOK_UPS_A_ROUND,
                    unused ->
                        AnswerChecks.expect(
                            "the rows of an order",
                            halite.sql(sql, random.nextInt(withLines)).rows().size(),
                            rows));
    run.compare(
        Measure.KEYED_JOIN,
        ROUNDS,
        lookUps.apply(BY_KEY, LINES_AN_ORDER),
        lookUps.apply("SELECT * FROM orders WHERE id = ?", 1));
  }

  /** All pages of a query, against running it once and sending as many rows in key order. */
  static void allPages(ScenarioRun run) throws IOException {
    HaliteClient halite = run.node().client();
    createOrders(run.scaled(200_000), halite::sql);
    comparePages(
        run,
        Measure.ALL_GROUP_PAGES,
        "SELECT customer, SUM(price) FROM orders GROUP BY customer ORDER BY 2 DESC");
    comparePages(run, Measure.ALL_SORT_PAGES, "SELECT id, price FROM orders ORDER BY price");
    comparePages(
        run,
        Measure.ALL_JOIN_PAGES,
        "SELECT o.id, region FROM orders o JOIN stores s ON s.id = o.store ORDER BY price");
  }

  private static void compareRegions(ScenarioRun run, Measure measure, PostgresDatabase postgres)
      throws IOException {
    HaliteClient halite = run.node().client();
    checkState(
        Tpch.agree(halite.sql(BY_REGION).rows(), postgres.sql(BY_REGION)),
        "The totals of the regions differ.");
    run.compare(
        measure,
        ROUNDS,
        () -> Timing.meanMillis(3, unused -> halite.sql(BY_REGION)),
        () -> Timing.meanMillis(3, unused -> postgres.sql(BY_REGION)));
  }

  private static void comparePages(ScenarioRun run, Measure measure, String query)
      throws IOException {
    HaliteClient halite = run.node().client();
    int rows = halite.sql(query).rows().size();
    Function<String, Integer> count =
        sql -> halite.sql(SqlRequest.of(sql).pageSize(PAGE_ROWS)).rows().size();
    run.compare(
        measure,
        ROUNDS,
        () ->
            Timing.millis(
                () -> AnswerChecks.expect("the rows of all pages", count.apply(query), rows)),
        () ->
            Timing.millis(
                () ->
                    AnswerChecks.expect(
                        "the rows of both queries",
                        count.apply(query + " LIMIT 1 OFFSET " + (rows - 1))
                            + count.apply("SELECT id, price FROM orders LIMIT " + rows),
                        rows + 1)));
  }

  private static void createOrders(int orders, Consumer<String> database) {
    database.accept("CREATE TABLE stores (id INT PRIMARY KEY, region VARCHAR)");
    database.accept(
        "CREATE TABLE orders (id INT PRIMARY KEY, customer INT, store INT, price INT, note"
            + " VARCHAR)");
    fill("stores", "n, 'region ' || (n % 12)", 1_000, database);
    fill(
        "orders",
        "n, n % 100000 * 7919 % 100000, n % 997 * 31 % 1000, n % 9973, 'a note on order ' || n",
        orders,
        database);
  }

  private static void fill(String table, String values, int rows, Consumer<String> database) {
    for (int first = 0; first < rows; first += ROWS_AN_INSERT) {
      database.accept(
          "INSERT INTO %s SELECT %s FROM generate_series(%d, %d) n"
              .formatted(table, values, first, Math.min(rows, first + ROWS_AN_INSERT) - 1));
    }
  }
}
