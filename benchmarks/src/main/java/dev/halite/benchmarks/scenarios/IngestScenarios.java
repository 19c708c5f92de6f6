package dev.halite.benchmarks.scenarios;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.benchmarks.datasets.GeneratedOrders;
import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.report.Measure;
import dev.halite.benchmarks.systems.HaliteNode;
import java.io.IOException;

/** The scenarios that give the same events to two tables, and compare their rates. */
final class IngestScenarios {
  private static final int EVENTS_A_ROUND = 150_000;
  private static final int ROUNDS = 7;
  private static final String FILTER =
      "SELECT COUNT(*), MAX(price) FROM %s FORCE INDEX (idx) WHERE price BETWEEN ? AND ?";
  private static final String MAPPING =
      """
      AS SELECT customerId, id, storeId, price, revision, note,
        UPPER(status) AS status,
        quantity * 12 + 1 AS quantity,
        buyer->>'city' AS "buyer.city",
        CASE WHEN price < 1000 THEN 'sample' ELSE goodsId END AS goodsId,
        DATE_TRUNC('second', CAST(orderTime AS TIMESTAMP)) AS orderTime
      WHERE status <> 'draft'
      """;
  private static final String MAPPED_TOTALS =
      """
      SELECT MAX(status), SUM(quantity), MAX("buyer.city"), COUNT(NULLIF(goodsId, 'sample')),
        MAX(orderTime) FROM %s
      """;

  /** The same totals, from the rows of a source without the mapping. */
  private static final String EXPECTED_TOTALS =
      """
      SELECT MAX(UPPER(status)), SUM(quantity * 12 + 1), MAX("buyer.city"),
        COUNT(CASE WHEN price >= 1000 THEN 1 END), MAX(DATE_TRUNC('second', orderTime)) FROM %s
      """;

  private IngestScenarios() {}

  /** Debezium's JSON with schemas against plain JSON. An index would add the same cost to both. */
  static void debezium(ScenarioRun run) throws IOException {
    try (OrderTable mirror = OrderTable.mirror(run, "mirror", OrderTable.KEY_BY_ID);
        OrderTable json = OrderTable.json(run, run.node(), "plain", OrderTable.KEY_BY_CUSTOMER)) {
      compareRates(run, Measure.DEBEZIUM, mirror, json);
    }
  }

  /**
   * A mirror whose rows move when their customer changes, against a mirror with the database's key.
   */
  static void mirrorKey(ScenarioRun run) throws IOException {
    try (OrderTable own = OrderTable.mirror(run, "by_customer", OrderTable.KEY_BY_CUSTOMER);
        OrderTable same = OrderTable.mirror(run, "by_id", OrderTable.KEY_BY_ID)) {
      compareRates(run, Measure.MIRROR_KEY, own, same);
    }
  }

  /** A table without a key against one whose key is a serial number. */
  static void keyless(ScenarioRun run) throws IOException {
    compareWithKey(run, Measure.KEYLESS, "id");
  }

  /** A table without a key against one whose key is a UUID, and so in random order. */
  static void keylessUuid(ScenarioRun run) throws IOException {
    compareWithKey(run, Measure.KEYLESS_UUID, "uuid");
  }

  /** No event is an update, so both tables end with the same rows. */
  private static void compareWithKey(ScenarioRun run, Measure measure, String key)
      throws IOException {
    try (OrderTable keyless = OrderTable.insertOnly(run, "keyless", null);
        OrderTable keyed = OrderTable.insertOnly(run, "keyed", key)) {
      compareRates(run, measure, keyless, keyed);
    }
  }

  /** Five expressions and a filter that passes every event, against a source without a mapping. */
  static void mapping(ScenarioRun run) throws IOException {
    try (OrderTable mapped = OrderTable.nested(run, "mapped", MAPPING);
        OrderTable plain = OrderTable.nested(run, "plain", "")) {
      compareRates(run, Measure.MAPPING, mapped, plain);
      AnswerChecks.expect(
          "the mapped columns",
          mapped.fresh(MAPPED_TOTALS).rows(),
          plain.fresh(EXPECTED_TOTALS).rows());
    }
  }

  /** Protobuf through the registry against plain JSON. */
  static void protobuf(ScenarioRun run) throws IOException {
    String key = OrderTable.KEY_BY_CUSTOMER;
    try (OrderTable protobuf = OrderTable.protobuf(run, "protobuf", key);
        OrderTable json = OrderTable.json(run, run.node(), "plain", key)) {
      compareRates(run, Measure.PROTOBUF, protobuf, json);
    }
  }

  /** This build against the launcher that {@code RELEASED_HALITE} names. */
  static void release(ScenarioRun run) throws IOException {
    HaliteNode released = run.startReleasedNode();
    String key = OrderTable.KEY_BY_CUSTOMER;
    try (OrderTable ours = OrderTable.json(run, run.node(), "built_plain", key);
        OrderTable theirs = OrderTable.json(run, released, "released_plain", key)) {
      compareRates(run, Measure.RELEASE_TABLE, ours, theirs);
    }
    try (OrderTable ours = OrderTable.json(run, run.node(), "built", key);
        OrderTable theirs = OrderTable.json(run, released, "released", key)) {
      ours.addIndex();
      theirs.addIndex();
      compareRates(run, Measure.RELEASE_INDEX, ours, theirs);
      AnswerChecks.expect(
          "the filter", filter(run.node(), "built", 1), filter(released, "released", 1));
      int queries = run.scaled(400);
      run.compare(
          Measure.RELEASE_QUERY,
          ROUNDS,
          () -> Timing.meanMillis(queries, number -> filter(run.node(), "built", number)),
          () -> Timing.meanMillis(queries, number -> filter(released, "released", number)));
    }
  }

  static void compareRates(
      ScenarioRun run, Measure measure, OrderTable tested, OrderTable reference)
      throws IOException {
    int events = run.scaled(EVENTS_A_ROUND);
    run.compare(measure, ROUNDS, () -> tested.ingest(events), () -> reference.ingest(events));
    tested.check();
    reference.check();
  }

  /**
   * A narrow filter on every partition, which shows the cost of a query beside that of its scan.
   */
  @CanIgnoreReturnValue
  private static Object filter(HaliteNode node, String table, int number) {
    long from = 127L * number % GeneratedOrders.PRICE_LIMIT;
    long to = from + GeneratedOrders.PRICE_LIMIT / 1000;
    return node.client().sql(FILTER.formatted(table), from, to).rows();
  }
}
