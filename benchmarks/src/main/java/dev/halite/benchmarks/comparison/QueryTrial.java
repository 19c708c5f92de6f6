package dev.halite.benchmarks.comparison;

import static com.google.common.base.Preconditions.checkState;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import dev.halite.benchmarks.comparison.Participants.Participant;
import dev.halite.benchmarks.datasets.DatasetSchema;
import dev.halite.benchmarks.datasets.Question;
import dev.halite.benchmarks.datasets.Workload;
import dev.halite.benchmarks.datasets.Workload.Kind;
import dev.halite.benchmarks.harness.ProcessUsage;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.report.Figures;
import dev.halite.benchmarks.report.Measure;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Times each kind of query on idle systems, one request at a time. */
final class QueryTrial {
  private static final int COMPARED_QUERIES = 10;
  private static final int FEWEST_QUERIES = 20;
  private static final int MOST_QUERIES = 5000;
  private static final Duration TURN = Duration.ofMillis(400);
  private static final Duration WARM_UP_TURN = Duration.ofMillis(500);

  private final Participants participants;
  private final Workload workload;
  private final AnswerComparator comparator;

  /**
   * The mean milliseconds of the slowest system that sets the load. They decide how many queries a
   * round has.
   */
  private final Map<Kind, Double> slowestMillis = new EnumMap<>(Kind.class);

  QueryTrial(Participants participants, Workload workload, DatasetSchema schema) {
    this.participants = participants;
    this.workload = workload;
    this.comparator = new AnswerComparator(schema);
  }

  /** Throws unless all systems answer a sample of these kinds of query alike. */
  void compareAnswers(List<Kind> kinds) throws IOException {
    for (Kind kind : kinds) {
      List<Participant> able =
          participants.all().stream().filter(each -> each.searchable().answers(kind)).toList();
      for (Question query : workload.next(kind, able.isEmpty() ? 0 : COMPARED_QUERIES)) {
        Participant first = able.get(0);
        List<JsonNode> expected = first.searchable().ask(query);
        for (Participant other : able.subList(1, able.size())) {
          List<JsonNode> found = other.searchable().ask(query);
          checkState(
              comparator.agree(query, expected, found),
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

  void warmUp(Duration limit, Figures figures) throws IOException {
    for (Participant participant : participants.all()) {
      Map<Kind, Double> means = new EnumMap<>(Kind.class);
      List<Kind> kinds = participant.kinds();
      Set<Integer> unsettled =
          participant
              .system()
              .warmUp(
                  "ms for each kind of query",
                  limit,
                  () -> {
                    List<Double> medians = new ArrayList<>();
                    for (Kind kind : kinds) {
                      List<Double> times =
                          time(participant, workload.next(kind, 4 * MOST_QUERIES), WARM_UP_TURN);
                      means.put(kind, Stats.meanOf(times));
                      medians.add(Quantiles.median().compute(times));
                    }
                    return medians;
                  });
      for (int kind : unsettled) {
        figures.markUnsettled(Measure.valueOf(kinds.get(kind).name()), participant.name());
        figures.markUnsettled(Measure.THROUGHPUT, participant.name());
      }
      if (participants.loadSetters().contains(participant)) {
        means.forEach((kind, mean) -> slowestMillis.merge(kind, mean, Math::max));
      }
    }
  }

  /**
   * In a round, all systems get the same new queries. A system that does not set the load gets only
   * as many as fit into {@link #TURN}.
   */
  void run(int rounds, Figures figures) throws IOException {
    for (int round = 0; round < rounds; round++) {
      Map<Kind, List<Question>> queries = new EnumMap<>(Kind.class);
      slowestMillis.forEach(
          (kind, millis) ->
              queries.put(
                  kind,
                  workload.next(
                      kind,
                      (int)
                          Math.max(
                              FEWEST_QUERIES, Math.min(MOST_QUERIES, TURN.toMillis() / millis)))));
      for (Participant participant : Timing.orderIn(round, participants.all())) {
        ProcessUsage server = participant.system().usage();
        Duration limit =
            participants.loadSetters().contains(participant) ? Timing.LOAD_TIMEOUT : TURN;
        double cpuMillis = 0;
        for (Map.Entry<Kind, List<Question>> each :
            Maps.filterKeys(queries, participant.searchable()::answers).entrySet()) {
          double before = server.cpuSeconds();
          List<Double> times = time(participant, each.getValue(), limit);
          cpuMillis += 1000 * (server.cpuSeconds() - before) / times.size();
          figures.add(
              Measure.valueOf(each.getKey().name()),
              participant.name(),
              Quantiles.median().compute(times));
        }
        figures.add(Measure.QUERY_CPU, participant.name(), cpuMillis);
      }
    }
  }

  /** A query's time, from the first byte sent until the last byte received. */
  static double millisOf(Participant participant, Question query) throws IOException {
    return Timing.millis(participant.searchable().prepare(query)::send);
  }

  private static List<Double> time(Participant participant, List<Question> queries, Duration limit)
      throws IOException {
    long end = System.nanoTime() + limit.toNanos();
    List<Double> times = new ArrayList<>();
    for (Question query : queries) {
      times.add(millisOf(participant, query));
      if (System.nanoTime() > end) {
        break;
      }
    }
    return times;
  }
}
