package dev.halite.benchmarks.scenarios;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.MoreExecutors;
import dev.halite.benchmarks.rig.Answers;
import dev.halite.benchmarks.rig.Timing;
import dev.halite.connectors.client.Ack;
import dev.halite.connectors.client.HaliteClient;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Queries of two like tables under like writes, which move rows in the index of only one. */
final class MovingRows implements Scenario {
  private static final String MOVING = "parcels_moving";
  private static final String STAYING = "parcels_staying";
  private static final int DEPOTS = 1000;
  private static final int ROWS_A_WRITE = 100;
  private static final long MILLIS_BETWEEN_WRITES = 50;
  private static final int TRIALS = 40;

  /** Enough to span a commit, so that the few queries which are asked twice count in the median. */
  private static final int QUERIES_A_TRIAL = 100;

  @Override
  public List<Finding> run(Workbench bench) {
    HaliteClient client = bench.client();
    int rows = bench.scaled(100_000);
    create(client, MOVING, rows);
    create(client, STAYING, rows);
    SplittableRandom random = new SplittableRandom(1);
    ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    try {
      Future<?> writing =
          writer.scheduleAtFixedRate(
              () -> {
                update(client, MOVING, "depot", rows, random);
                update(client, STAYING, "shelf", rows, random);
              },
              0,
              MILLIS_BETWEEN_WRITES,
              TimeUnit.MILLISECONDS);
      Supplier<Timing.Pair> timing =
          () ->
              Timing.compare(
                  TRIALS,
                  trial -> count(client, MOVING, rows),
                  trial -> count(client, STAYING, rows));
      var unusedWarmUp = timing.get();
      Timing.Pair times = timing.get();
      checkState(!writing.isDone(), "The writes failed before the queries had ended.");
      return List.of(
          Finding.of(
              "A query while rows move / while they change in place",
              Finding.atMost(2),
              new Timing.Pair(
                  times.firstMillis() / QUERIES_A_TRIAL, times.secondMillis() / QUERIES_A_TRIAL)));
    } finally {
      MoreExecutors.shutdownAndAwaitTermination(writer, Timing.PATIENCE);
      client.sql("DROP TABLE " + MOVING);
      client.sql("DROP TABLE " + STAYING);
    }
  }

  private static void create(HaliteClient client, String table, int rows) {
    client.sql(
        "CREATE TABLE %s (id INT PRIMARY KEY, depot INT, shelf INT, kg INT) PARTITIONS 4"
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
    byte[] lines =
        lines(
            random.ints(ROWS_A_WRITE, 0, rows),
            id -> "\"" + column + "\":" + random.nextInt(DEPOTS));
    client.write(table, lines, Ack.DURABLE);
  }

  private static byte[] lines(IntStream ids, IntFunction<String> fields) {
    return ids.mapToObj(id -> "{\"id\":" + id + "," + fields.apply(id) + "}\n")
        .collect(Collectors.joining())
        .getBytes(UTF_8);
  }

  private static void count(HaliteClient client, String table, long rows) {
    for (int query = 0; query < QUERIES_A_TRIAL; query++) {
      Answers.expect(
          "the rows of " + table,
          client
              .sql("SELECT COUNT(*) FROM " + table + " FORCE INDEX (idx) WHERE depot >= 0")
              .rows(),
          List.of(List.of(rows)));
    }
  }
}
