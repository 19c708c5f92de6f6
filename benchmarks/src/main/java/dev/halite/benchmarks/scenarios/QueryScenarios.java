package dev.halite.benchmarks.scenarios;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.util.concurrent.MoreExecutors;
import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.report.Measure;
import dev.halite.benchmarks.systems.HaliteNode;
import dev.halite.connectors.client.Ack;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.Result;
import dev.halite.connectors.client.SqlRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The scenarios that time queries: while rows move, deep in a scan, of counts, and after a node is
 * killed.
 */
final class QueryScenarios {
  private static final int DEPOTS = 1000;
  private static final int ROWS_A_WRITE = 100;
  private static final int DEEP_PAGE = 1000;
  private static final int DEFAULT_SESSION_TIMEOUT_MILLIS = 6000;

  /** Enough to span a commit, so that the few queries which must ask a partition twice count. */
  private static final int QUERIES_A_ROUND = 100;

  private QueryScenarios() {}

  /**
   * Two equal tables get 2,000 updates a second each. Only in the first do they change the column
   * that partitions the index.
   */
  static void movingRows(ScenarioRun run) throws IOException {
    HaliteClient client = run.node().client();
    int rows = run.scaled(100_000);
    createParcels(client, "moving", rows);
    createParcels(client, "staying", rows);
    SplittableRandom random = new SplittableRandom(1);
    Runnable write =
        () -> {
          update(client, "moving", "depot", rows, random);
          update(client, "staying", "shelf", rows, random);
        };
    String count = "SELECT COUNT(*) FROM %s FORCE INDEX (idx) WHERE depot >= 0";
    Function<String, ScenarioRun.Side> counts =
        table ->
            () ->
                Timing.meanMillis(
                    QUERIES_A_ROUND,
                    unused -> expectCount(client, SqlRequest.of(count.formatted(table)), rows));
    whileWriting(
        write,
        50,
        () ->
            run.compare(
                Measure.MOVING_ROWS,
                run.scaled(40),
                counts.apply("moving"),
                counts.apply("staying")));
  }

  /**
   * Short queries of one table, in which binding and planning count most, against another build.
   */
  static void singleTable(ScenarioRun run) throws IOException {
    HaliteClient ours = run.node().client();
    HaliteClient theirs = run.startReleasedNode().client();
    int rows = run.scaled(100_000);
    List.of(ours, theirs).forEach(client -> createParcels(client, "parcels", rows));
    Map<Measure, List<String>> queries =
        ImmutableMap.of(
            Measure.SINGLE_GET,
            List.of("SELECT * FROM parcels WHERE id = ?"),
            Measure.SINGLE_OTHERS,
            List.of(
                "SELECT id, kg FROM parcels WHERE depot = ? ORDER BY kg DESC LIMIT 20",
                "SELECT kg, COUNT(*) FROM parcels WHERE depot = ? GROUP BY kg"));
    for (Map.Entry<Measure, List<String>> each : queries.entrySet()) {
      List<String> texts = each.getValue();
      texts.forEach(
          sql -> AnswerChecks.expect(sql, ours.sql(sql, 1).rows(), theirs.sql(sql, 1).rows()));
      Function<HaliteClient, ScenarioRun.Side> side =
          client ->
              () ->
                  Timing.meanMillis(
                      20 * QUERIES_A_ROUND,
                      number -> client.sql(texts.get(number % texts.size()), number % DEPOTS));
      run.compare(each.getKey(), 31, side.apply(ours), side.apply(theirs));
    }
  }

  /** Page 1,000 of a scan in key order, against page 1. */
  static void deepPage(ScenarioRun run) throws IOException {
    HaliteClient client = run.node().client();
    int size = run.scaled(100);
    createParcels(client, "parcels", 2 * DEEP_PAGE * size);
    SqlRequest first =
        SqlRequest.of("SELECT * FROM parcels FORCE INDEX (PRIMARY) ORDER BY id").pageSize(size);
    SqlRequest next = first;
    for (long page = 1; page < DEEP_PAGE; page++) {
      Result result = client.page(next);
      AnswerChecks.expect(
          "page " + page,
          AnswerChecks.column(result, "id").toList(),
          LongStream.range((page - 1) * size, page * size).boxed().toList());
      next = first.cursor(requireNonNull(result.cursor()));
    }
    SqlRequest deep = next;
    run.compare(
        Measure.DEEP_PAGE,
        7,
        () -> Timing.meanMillis(QUERIES_A_ROUND, unused -> client.page(deep)),
        () -> Timing.meanMillis(QUERIES_A_ROUND, unused -> client.page(first)));
  }

  /** COUNT(*) of a table, against that of a table with a tenth of the rows. */
  static void count(ScenarioRun run) throws IOException {
    HaliteClient client = run.node().client();
    int rows = run.scaled(100_000);
    createParcels(client, "few", rows);
    createParcels(client, "many", 10 * rows);
    SqlRequest few = SqlRequest.of("SELECT COUNT(*) FROM few");
    SqlRequest many = SqlRequest.of("SELECT COUNT(*) FROM many");
    run.compare(
        Measure.COUNT_ROWS,
        7,
        () ->
            Timing.meanMillis(
                10 * QUERIES_A_ROUND, unused -> expectCount(client, many, 10L * rows)),
        () -> Timing.meanMillis(10 * QUERIES_A_ROUND, unused -> expectCount(client, few, rows)));
  }

  /** One of two nodes is killed while both apply writes, so it leaves transactions open. */
  static void failover(ScenarioRun run) throws IOException {
    HaliteClient client = run.node().client();
    HaliteNode victim = run.startNode(Testbed.LAUNCHER, HaliteNode.NAME, "victim");
    int rows = run.scaled(200_000);
    createParcels(client, "parcels", rows);
    Timing.await(
        "both nodes to own partitions",
        () -> owners(client, "parcels") == 2 && owners(client, "parcels INDEX idx") == 2);
    run.node().awaitCaughtUp();
    SplittableRandom random = new SplittableRandom(1);
    whileWriting(
        () -> update(client, "parcels", "shelf", rows, random),
        20,
        () -> {
          for (int warmUp = 0; warmUp < 20; warmUp++) {
            readEveryPartition(client, rows, SqlRequest::allowStale);
          }
          double stale =
              Timing.millis(
                  () -> {
                    victim.close();
                    readEveryPartition(client, rows, SqlRequest::allowStale);
                  });
          double rest =
              Timing.millis(() -> readEveryPartition(client, rows, UnaryOperator.identity()));
          run.compareWithLimit(Measure.STALE_FAILOVER, stale, 1000);
          run.compareWithLimit(
              Measure.FAILOVER, stale + rest, DEFAULT_SESSION_TIMEOUT_MILLIS + 3000);
        });
  }

  private static void createParcels(HaliteClient client, String table, int rows) {
    client.sql(
        "CREATE TABLE %s (id INT, depot INT, shelf INT, kg INT, PRIMARY KEY (id)) PARTITIONS 4"
            .formatted(table));
    client.sql(
        "CREATE INDEX idx USING SEARCH ON %s (depot, shelf, kg) PARTITION BY hash(depot) PARTITIONS 8"
            .formatted(table));
    client.write(
        table,
        lines(IntStream.range(0, rows), id -> "\"kg\":1,\"depot\":" + id % DEPOTS),
        Ack.VISIBLE);
  }

  private static void update(
      HaliteClient client, String table, String column, int rows, SplittableRandom random) {
    IntFunction<String> change = id -> "\"" + column + "\":" + random.nextInt(DEPOTS);
    client.write(table, lines(random.ints(ROWS_A_WRITE, 0, rows), change), Ack.DURABLE);
  }

  private static byte[] lines(IntStream ids, IntFunction<String> fields) {
    return ids.mapToObj(id -> "{\"id\":" + id + "," + fields.apply(id) + "}\n")
        .collect(Collectors.joining())
        .getBytes(UTF_8);
  }

  /** Does the work while another thread repeats the write. Throws if a write has failed. */
  private static void whileWriting(Runnable write, long periodMillis, Timing.Work work)
      throws IOException {
    ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    try {
      Future<?> writing = writer.scheduleAtFixedRate(write, 0, periodMillis, TimeUnit.MILLISECONDS);
      work.run();
      checkState(!writing.isDone(), "The writes failed before the queries had ended.");
    } finally {
      MoreExecutors.shutdownAndAwaitTermination(writer, Timing.TIMEOUT);
    }
  }

  /** Reads a few rows from every partition of the table, and of the index. */
  private static void readEveryPartition(
      HaliteClient client, int rows, UnaryOperator<SqlRequest> options) {
    String count = "SELECT COUNT(*) FROM parcels FORCE INDEX ";
    expectCount(client, options.apply(SqlRequest.of(count + "(PRIMARY) WHERE id < 200")), 200);
    expectCount(
        client,
        options.apply(SqlRequest.of(count + "(idx) WHERE depot < 200")),
        rows / DEPOTS * 200L + Math.min(200, rows % DEPOTS));
  }

  private static void expectCount(HaliteClient client, SqlRequest query, long count) {
    AnswerChecks.expect("a count", client.sql(query).rows(), List.of(List.of(count)));
  }

  private static long owners(HaliteClient client, String path) {
    return AnswerChecks.column(client.sql("SHOW PARTITIONS FROM " + path), "NODE")
        .distinct()
        .count();
  }
}
