package dev.halite.benchmarks.comparison;

import com.google.common.util.concurrent.Futures;
import dev.halite.benchmarks.comparison.Participants.Participant;
import dev.halite.benchmarks.datasets.Question;
import dev.halite.benchmarks.datasets.Workload;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.report.Figures;
import dev.halite.benchmarks.report.Measure;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Counts the queries that eight clients get answered, each asking every kind in turn without a
 * pause.
 */
record ThroughputTrial(Participants participants, Workload workload) {
  private static final int CLIENTS = 8;
  private static final int QUERIES = 50_000;
  private static final Duration TURN = Duration.ofSeconds(2);

  /** A system that lacks a kind of query is left out. Each has one turn that is not counted. */
  void run(int rounds, Figures figures) {
    List<Workload.Kind> kinds = List.of(Workload.Kind.values());
    List<Participant> able =
        participants.all().stream().filter(each -> each.kinds().equals(kinds)).toList();
    for (int round = 0; round <= rounds; round++) {
      List<Question> queries =
          IntStream.range(0, QUERIES)
              .mapToObj(each -> workload.next(kinds.get(each % kinds.size())))
              .toList();
      for (Participant participant : Timing.orderIn(round, able)) {
        double rate = rateOf(participant, queries);
        if (round > 0) {
          figures.add(Measure.THROUGHPUT, participant.name(), rate);
        }
      }
    }
  }

  private static double rateOf(Participant participant, List<Question> queries) {
    AtomicInteger asked = new AtomicInteger();
    long start = System.nanoTime();
    Callable<Integer> client =
        () -> {
          int answered = 0;
          for (; System.nanoTime() - start < TURN.toNanos(); answered++) {
            participant
                .searchable()
                .prepare(queries.get(asked.getAndIncrement() % queries.size()))
                .send();
          }
          return answered;
        };
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    List<Future<Integer>> clients =
        Stream.generate(() -> threads.submit(client)).limit(CLIENTS).toList();
    threads.shutdown();
    int answered = clients.stream().mapToInt(Futures::getUnchecked).sum();
    return answered * 1e9 / (double) (System.nanoTime() - start);
  }
}
