package dev.halite.benchmarks.versus;

import static com.google.common.base.Preconditions.checkState;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import dev.halite.benchmarks.contenders.Searchable;
import dev.halite.benchmarks.datasets.Query;
import dev.halite.benchmarks.datasets.Shape;
import dev.halite.benchmarks.datasets.Workload;
import dev.halite.benchmarks.datasets.Workload.Kind;
import dev.halite.benchmarks.rig.Timing;
import dev.halite.benchmarks.rig.Usage;
import dev.halite.benchmarks.versus.Lineup.Entrant;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The five kinds of query on systems at rest, one request at a time. */
final class QueryTrial {
  private static final int COMPARED = 10;
  private static final int FEWEST = 20;
  private static final int MOST = 5000;
  private static final Duration TURN = Duration.ofMillis(400);
  private static final Duration WARM_UP_TURN = Duration.ofSeconds(1);

  private final Lineup lineup;
  private final Workload workload;
  private final Agreement agreement;

  /** The mean milliseconds of the slower pacemaker, which decide how many queries a turn has. */
  private final Map<Kind, Double> pace = new EnumMap<>(Kind.class);

  QueryTrial(Lineup lineup, Workload workload, Shape shape) {
    this.lineup = lineup;
    this.workload = workload;
    this.agreement = new Agreement(shape);
  }

  /** Throws unless all systems answer a sample of these kinds of query alike. */
  void compareAnswers(List<Kind> kinds) throws IOException {
    for (Kind kind : kinds) {
      for (Query query : workload.next(kind, COMPARED)) {
        Entrant first = lineup.entrants().get(0);
        List<JsonNode> expected = first.searchable().ask(query);
        for (Entrant other : lineup.entrants().subList(1, lineup.entrants().size())) {
          List<JsonNode> found = other.searchable().ask(query);
          checkState(
              agreement.holds(query, expected, found),
              "The answers to %s differ. %s: %s. %s: %s.",
              query,
              first.name(),
              expected,
              other.name(),
              found);
        }
      }
    }
  }

  void warmUp(Duration limit) throws IOException {
    for (Entrant entrant : lineup.entrants()) {
      Map<Kind, Double> means = new EnumMap<>(Kind.class);
      WarmUp.run(
          entrant.system(),
          "ms for each kind of query",
          limit,
          () -> {
            List<Double> medians = new ArrayList<>();
            for (Kind kind : Kind.values()) {
              List<Double> times = time(entrant, workload.next(kind, 4 * MOST), WARM_UP_TURN);
              means.put(kind, Stats.meanOf(times));
              medians.add(Quantiles.median().compute(times));
            }
            return medians;
          });
      if (lineup.pacemakers().contains(entrant)) {
        means.forEach((kind, mean) -> pace.merge(kind, mean, Math::max));
      }
    }
  }

  /** In a round, all get the same new queries; one that sets no pace gets as many as fit a turn. */
  void run(int rounds, Figures figures) throws IOException {
    for (int round = 0; round < rounds; round++) {
      Map<Kind, List<Query>> queries = new EnumMap<>(Kind.class);
      pace.forEach(
          (kind, millis) ->
              queries.put(
                  kind,
                  workload.next(
                      kind, (int) Math.max(FEWEST, Math.min(MOST, TURN.toMillis() / millis)))));
      for (Entrant entrant : lineup.inTurn(round)) {
        Usage server = entrant.system().usage();
        Duration limit = lineup.pacemakers().contains(entrant) ? Timing.LONG_PATIENCE : TURN;
        double cpuMillis = 0;
        for (Map.Entry<Kind, List<Query>> each : queries.entrySet()) {
          double before = server.cpuSeconds();
          List<Double> times = time(entrant, each.getValue(), limit);
          cpuMillis += 1000 * (server.cpuSeconds() - before) / times.size();
          figures.add(
              Measure.valueOf(each.getKey().name()),
              entrant.name(),
              Quantiles.median().compute(times));
        }
        figures.add(Measure.QUERY_CPU, entrant.name(), cpuMillis);
      }
    }
  }

  /** From the first byte sent until the last received. */
  static double millisOf(Entrant entrant, Query query) throws IOException {
    Searchable.Call call = entrant.searchable().prepare(query);
    long start = System.nanoTime();
    call.send();
    return (System.nanoTime() - start) / 1e6;
  }

  private static List<Double> time(Entrant entrant, List<Query> queries, Duration limit)
      throws IOException {
    long end = System.nanoTime() + limit.toNanos();
    List<Double> times = new ArrayList<>();
    for (Query query : queries) {
      times.add(millisOf(entrant, query));
      if (System.nanoTime() > end) {
        break;
      }
    }
    return times;
  }
}
