package dev.halite.benchmarks.versus;

import static com.google.common.base.Preconditions.checkState;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import com.google.common.math.Quantiles;
import dev.halite.benchmarks.contenders.Contender;
import dev.halite.benchmarks.contenders.OpenSearchIndex;
import dev.halite.benchmarks.contenders.Searchable;
import dev.halite.benchmarks.contenders.Site;
import dev.halite.benchmarks.datasets.Dataset;
import dev.halite.benchmarks.datasets.Query;
import dev.halite.benchmarks.datasets.Workload;
import dev.halite.benchmarks.rig.Timing;
import dev.halite.benchmarks.versus.Lineup.Entrant;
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

/** Systems under a steady stream of events: how soon those are found, and how slow queries get. */
final class StreamTrial implements AutoCloseable {
  private static final Duration LENGTH = Duration.ofSeconds(5);
  private static final Duration LOOK_EVERY = Duration.ofMillis(10);
  private static final Duration THINKING = Duration.ofMillis(2);
  private static final Duration EAGER_REFRESH = Duration.ofMillis(100);
  private static final int MIXED_QUERIES = 3000;

  private final Site site;
  private final Lineup lineup;
  private final Figures figures;
  private final Producer<byte[], byte[]> producer;
  private Trickle.Plan plan;

  /** The stream runs at half the rate at which the slower pacemaker took its events. */
  StreamTrial(Site site, Lineup lineup, Dataset data, Workload workload, Figures figures) {
    this.site = site;
    this.lineup = lineup;
    this.figures = figures;
    double rate =
        lineup.pacemakers().stream()
                .mapToDouble(each -> figures.median(Measure.INGEST, each.name()).orElseThrow())
                .min()
                .orElseThrow()
            / 2;
    lineup.entrants().forEach(each -> figures.add(Measure.STREAM_RATE, each.name(), rate));
    plan = new Trickle.Plan(data, workload, new Trickle.Position(data.events(), 0), rate, LENGTH);
    producer = site.broker().newProducer();
  }

  /**
   * Small batches and frequent commits run code that a bulk load leaves uncompiled. The events go
   * to a table that is then dropped, so that all systems keep the same rows.
   */
  void warmUp(Contender system, Duration limit) throws IOException {
    Set<String> earlierTopics = site.broker().topics();
    Entrant entrant = Entrant.of(site, system, "stream");
    Iterator<Trickle.Plan> passes = Stream.iterate(plan, Trickle.Plan::next).iterator();
    WarmUp.run(
        system,
        "CPU seconds for a stream",
        limit,
        () -> {
          double before = system.usage().cpuSeconds();
          freshness(entrant, passes.next());
          return List.of(system.usage().cpuSeconds() - before);
        });
    entrant.drop();
    Set<String> lastingTopics = Sets.union(earlierTopics, Set.of(entrant.topic().name()));
    Timing.await(
        "the removal of the dropped table's own topics",
        () -> lastingTopics.containsAll(site.broker().topics()));
    system.usage().awaitQuiet();
    site.brokerUsage().awaitQuiet();
  }

  void run(int rounds) throws IOException {
    for (int round = 0; round < rounds; round++, plan = plan.next()) {
      for (Entrant entrant : lineup.inTurn(round)) {
        figures.add(Measure.FRESHNESS, entrant.name(), freshness(entrant, plan));
      }
    }
    for (int round = 0; round < rounds; round++, plan = plan.next()) {
      Workload.Kind[] kinds = Workload.Kind.values();
      List<Query> queries =
          IntStream.range(0, MIXED_QUERIES)
              .mapToObj(each -> plan.workload().next(kinds[each % kinds.length]))
              .toList();
      for (Entrant entrant : lineup.inTurn(round)) {
        figures.add(Measure.MIXED, entrant.name(), mixed(entrant, queries));
      }
    }
  }

  /** What OpenSearch can do for a user who wants freshness above all. Only it gets these events. */
  void runEagerly(int rounds) throws IOException {
    for (Entrant entrant : lineup.entrants()) {
      if (entrant.follower() instanceof OpenSearchIndex index) {
        index.refreshEvery(EAGER_REFRESH);
        for (int round = 0; round < rounds; round++, plan = plan.next()) {
          figures.add(Measure.EAGER_FRESHNESS, entrant.name(), freshness(entrant, plan));
        }
      }
    }
  }

  private double freshness(Entrant entrant, Trickle.Plan pass) throws IOException {
    NavigableSet<Long> unseen = new TreeSet<>();
    IntStream.range(0, pass.ticks()).forEach(tick -> unseen.add(pass.from().probe() + tick));
    String number = pass.data().shape().number().name();
    List<Double> delays = new ArrayList<>();
    long end = System.nanoTime() + Timing.PATIENCE.toNanos();
    Trickle trickle = new Trickle(pass, entrant.topic(), producer);
    while (!unseen.isEmpty()) {
      checkState(
          System.nanoTime() < end, "%s has not shown %s probes.", entrant.name(), unseen.size());
      Timing.pause(LOOK_EVERY);
      Searchable.Reply reply =
          entrant.searchable().prepare(new Query.Probes(unseen.first())).send();
      long now = System.nanoTime();
      for (JsonNode row : reply.rows()) {
        long probe = row.path(number).asLong();
        if (unseen.remove(probe)) {
          delays.add((now - trickle.sentAt(probe)) / 1e6);
        }
      }
    }
    return finish(entrant, trickle, delays);
  }

  private double mixed(Entrant entrant, List<Query> queries) throws IOException {
    List<Double> times = new ArrayList<>();
    Trickle trickle = new Trickle(plan, entrant.topic(), producer);
    while (!trickle.isOver()) {
      times.add(QueryTrial.millisOf(entrant, queries.get(times.size() % queries.size())));
      Timing.pause(THINKING);
    }
    return finish(entrant, trickle, times);
  }

  /** The 99th percentile, once the system is at rest again. */
  private static double finish(Entrant entrant, Trickle trickle, List<Double> millis)
      throws IOException {
    trickle.await();
    entrant.follower().awaitSearchable();
    entrant.system().usage().awaitQuiet();
    return Quantiles.percentiles().index(99).compute(millis);
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
