package dev.halite.benchmarks.scenarios;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.math.Quantiles;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.harness.WarmUp;
import dev.halite.benchmarks.report.Measure;
import dev.halite.benchmarks.systems.PostgresDatabase;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.testkit.queries.Tpch;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;

/**
 * TPC-H's queries at scale 0.1, beside PostgreSQL. Both have the same primary keys, and each has
 * the indexes that its users would make.
 */
final class TpchScenario {
  private static final double SCALE = 0.1;
  private static final int ROUNDS = 5;
  private static final Duration WARM_UP = Duration.ofMinutes(2);

  /** The foreign keys that no primary key begins with, and the dates that queries bound. */
  private static final List<String> POSTGRES_INDEXES =
      List.of(
          "lineitem (l_partkey, l_suppkey)",
          "lineitem (l_suppkey)",
          "lineitem (l_shipdate)",
          "orders (o_custkey)",
          "orders (o_orderdate)",
          "partsupp (ps_suppkey)",
          "customer (c_nationkey)",
          "supplier (s_nationkey)");

  private static final List<String> HALITE_INDEXED =
      List.of("lineitem", "orders", "partsupp", "part", "customer");

  private TpchScenario() {}

  static void run(ScenarioRun run) throws IOException {
    HaliteClient halite = run.node().client();
    try (PostgresDatabase postgres = new PostgresDatabase(run.testbed())) {
      Consumer<String> both =
          sql -> {
            halite.sql(sql);
            postgres.sql(sql);
          };
      Tpch.definitions().forEach(both);
      Tpch.load(run.scaled(1000) * SCALE / 1000, both);
      POSTGRES_INDEXES.forEach(index -> postgres.sql("CREATE INDEX ON " + index));
      postgres.sql("VACUUM ANALYZE");
      HALITE_INDEXED.forEach(
          table ->
              halite.sql(
                  SqlRequest.of("CREATE INDEX idx USING SEARCH ON " + table + " (*)")
                      .timeout(Duration.ofMinutes(10))));
      List<String> queries = new ArrayList<>();
      for (int number = 1; number <= Tpch.QUERIES; number++) {
        List<String> statements = Tpch.statements(number);
        statements.subList(0, statements.size() - 1).forEach(both);
        String query = statements.get(statements.size() - 1);
        checkState(
            Tpch.agree(halite.sql(query).rows(), postgres.sql(query)),
            "The answers to query %s differ.",
            number);
        queries.add(query);
      }
      WarmUp.untilSteady(
          "the time of all queries,",
          WARM_UP,
          () -> List.of(Timing.millis(() -> queries.forEach(halite::sql))));
      measure(run, queries, halite::sql, postgres::sql);
    }
  }

  private static void measure(
      ScenarioRun run, List<String> queries, Consumer<String> halite, Consumer<String> postgres)
      throws IOException {
    List<Medians> all = new ArrayList<>();
    for (String query : queries) {
      List<Double> ours = new ArrayList<>();
      List<Double> theirs = new ArrayList<>();
      for (int round = 0; round < ROUNDS; round++) {
        for (boolean isOurs : Timing.orderIn(round, List.of(true, false))) {
          (isOurs ? ours : theirs)
              .add(Timing.millis(() -> (isOurs ? halite : postgres).accept(query)));
        }
      }
      Medians medians =
          new Medians(Quantiles.median().compute(ours), Quantiles.median().compute(theirs));
      all.add(medians);
      System.err.printf(
          Locale.ROOT,
          "  query %d: %.1f against %.1f ms%n",
          all.size(),
          medians.halite(),
          medians.postgres());
    }
    run.compareWithLimit(
        Measure.TPCH_MEAN,
        geometricMean(all, Medians::halite),
        geometricMean(all, Medians::postgres));
    Medians worst =
        Collections.max(all, Comparator.comparingDouble(each -> each.halite() / each.postgres()));
    run.compareWithLimit(Measure.TPCH_WORST, worst.halite(), worst.postgres());
  }

  private record Medians(double halite, double postgres) {}

  private static double geometricMean(List<Medians> all, ToDoubleFunction<Medians> side) {
    return Math.exp(all.stream().mapToDouble(side).map(Math::log).average().orElseThrow());
  }
}
