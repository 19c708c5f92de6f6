package dev.halite.benchmarks.comparison;

import static com.google.common.base.Preconditions.checkState;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import com.google.common.math.Quantiles;
import dev.halite.benchmarks.comparison.Participants.Participant;
import dev.halite.benchmarks.datasets.Dataset;
import dev.halite.benchmarks.datasets.Question;
import dev.halite.benchmarks.datasets.Workload;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.report.Figures;
import dev.halite.benchmarks.report.Measure;
import dev.halite.benchmarks.systems.SearchableTable;
import dev.halite.benchmarks.systems.SystemUnderTest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;

/**
 * Measures systems under a steady stream of events: how soon events become searchable, and how slow
 * queries get.
 */
final class StreamTrial implements AutoCloseable {
  private static final Duration LENGTH = Duration.ofSeconds(5);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(10);
  private static final Duration PAUSE_BETWEEN_QUERIES = Duration.ofMillis(2);

  private static final int MIXED_QUERIES = 3000;

  private final Testbed testbed;
  private final Participants participants;
  private final Figures figures;
  private final Producer<byte[], byte[]> producer;
  private SteadyStream.Plan plan;

  /** The stream runs at half the ingest rate of the slowest system that sets the load. */
  StreamTrial(
      Testbed testbed,
      Participants participants,
      Dataset data,
      Workload workload,
      Figures figures) {
    this.testbed = testbed;
    this.participants = participants;
    this.figures = figures;
    double rate =
        participants.loadSetters().stream()
                .mapToDouble(each -> figures.median(Measure.INGEST, each.name()).orElseThrow())
                .min()
                .orElseThrow()
            / 2;
    participants.all().forEach(each -> figures.add(Measure.STREAM_RATE, each.name(), rate));
    plan =
        new SteadyStream.Plan(
            data, workload, new SteadyStream.Position(data.events(), 0), rate, LENGTH);
    producer = testbed.broker().newProducer();
  }

  /**
   * Small batches and frequent commits run code that a bulk load leaves uncompiled. The events go
   * to a table that is then dropped, so that all systems keep the same rows.
   */
  void warmUp(SystemUnderTest system, Duration limit) throws IOException {
    Set<String> earlierTopics = testbed.broker().topics();
    Participant participant = Participant.of(testbed, system, "stream", plan.data().schema());
    Iterator<SteadyStream.Plan> passes = Stream.iterate(plan, SteadyStream.Plan::next).iterator();
    Set<Integer> unsettled =
        system.warmUp(
            "CPU seconds for a stream",
            limit,
            () -> {
              double before = system.usage().cpuSeconds();
              freshness(participant, passes.next());
              return List.of(system.usage().cpuSeconds() - before);
            });
    if (!unsettled.isEmpty()) {
      figures.markUnsettled(Measure.FRESHNESS, system.name());
      figures.markUnsettled(Measure.MIXED, system.name());
    }
    participant.drop();
    Set<String> lastingTopics = Sets.union(earlierTopics, Set.of(participant.topic().name()));
    Timing.await(
        "the removal of the dropped table's own topics",
        () -> lastingTopics.containsAll(testbed.broker().topics()));
    system.usage().awaitQuiet();
    testbed.brokerUsage().awaitQuiet();
  }

  void run(int rounds) throws IOException {
    for (int round = 0; round < rounds; round++, plan = plan.next()) {
      for (Participant participant : Timing.orderIn(round, participants.all())) {
        figures.add(Measure.FRESHNESS, participant.name(), freshness(participant, plan));
      }
    }
    for (int round = 0; round < rounds; round++, plan = plan.next()) {
      Workload.Kind[] kinds = Workload.Kind.MIXED.toArray(Workload.Kind[]::new);
      List<Question> queries =
          IntStream.range(0, MIXED_QUERIES)
              .mapToObj(each -> plan.workload().next(kinds[each % kinds.length]))
              .toList();
      for (Participant participant : Timing.orderIn(round, participants.all())) {
        figures.add(Measure.MIXED, participant.name(), mixed(participant, queries));
      }
    }
  }

  private double freshness(Participant participant, SteadyStream.Plan pass) throws IOException {
    NavigableSet<Long> unseen = new TreeSet<>();
    IntStream.range(0, pass.ticks()).forEach(tick -> unseen.add(pass.from().probe() + tick));
    String number = pass.data().schema().number().name();
    List<Double> delays = new ArrayList<>();
    long end = System.nanoTime() + Timing.TIMEOUT.toNanos();
    SteadyStream stream = new SteadyStream(pass, participant.topic(), producer);
    while (!unseen.isEmpty()) {
      checkState(
          System.nanoTime() < end,
          "%s has not shown %s probes.",
          participant.name(),
          unseen.size());
      Timing.pause(POLL_INTERVAL);
      SearchableTable.Reply reply =
          participant.searchable().prepare(new Question.Probes(unseen.first())).send();
      long now = System.nanoTime();
      for (JsonNode row : reply.rows()) {
        long probe = row.path(number).asLong();
        if (unseen.remove(probe)) {
          delays.add((now - stream.sentAt(probe)) / 1e6);
        }
      }
    }
    return finish(participant, stream, delays);
  }

  private double mixed(Participant participant, List<Question> queries) throws IOException {
    List<Double> times = new ArrayList<>();
    SteadyStream stream = new SteadyStream(plan, participant.topic(), producer);
    while (!stream.isOver()) {
      times.add(QueryTrial.millisOf(participant, queries.get(times.size() % queries.size())));
      Timing.pause(PAUSE_BETWEEN_QUERIES);
    }
    return finish(participant, stream, times);
  }

  /** Waits until the system is idle again, and returns the 99th percentile of the times. */
  private static double finish(Participant participant, SteadyStream stream, List<Double> millis)
      throws IOException {
    stream.await();
    participant.target().awaitSearchable();
    participant.system().usage().awaitQuiet();
    return Quantiles.percentiles().index(99).compute(millis);
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
