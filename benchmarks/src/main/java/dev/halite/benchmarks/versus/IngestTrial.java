package dev.halite.benchmarks.versus;

import dev.halite.benchmarks.contenders.Contender;
import dev.halite.benchmarks.contenders.Site;
import dev.halite.benchmarks.datasets.Dataset;
import dev.halite.benchmarks.rig.Usage;
import dev.halite.benchmarks.versus.Lineup.Entrant;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** From the topic until searchable: each round gives every system the next share of the events. */
record IngestTrial(Site site, Dataset data) {
  private static final long WARM_UP_EVENTS = 250_000;

  /** The CPU time runs on until the system's merges, and the broker's compaction, have ended. */
  private record Cost(double seconds, double cpuSeconds, double brokerCpuSeconds) {}

  /**
   * Warms a system up on a table of its own, which is then dropped. CPU time shows that the
   * compilers are still at work long after the clock has stopped showing it.
   */
  void warmUp(Contender system, Duration limit) throws IOException {
    Entrant entrant = Entrant.of(site, system, "warm");
    long events = Math.min(WARM_UP_EVENTS, data.events());
    WarmUp.run(
        system,
        "CPU seconds for " + events + " events",
        limit,
        () -> List.of(ingest(entrant, events).cpuSeconds()));
    entrant.drop();
  }

  void run(Lineup lineup, int rounds, Figures figures) throws IOException {
    for (Entrant entrant : lineup.entrants()) {
      entrant.system().usage().awaitQuiet();
    }
    for (int round = 0; round < rounds; round++) {
      for (Entrant entrant : lineup.inTurn(round)) {
        long events = data.events() * (round + 1) / rounds - entrant.topic().sent();
        Cost cost = ingest(entrant, events);
        figures.add(Measure.INGEST, entrant.name(), events / cost.seconds());
        figures.add(Measure.INGEST_CPU, entrant.name(), events / cost.cpuSeconds());
        figures.add(
            Measure.BROKER_CPU, entrant.name(), 100 * cost.brokerCpuSeconds() / cost.cpuSeconds());
      }
    }
  }

  private Cost ingest(Entrant entrant, long events) throws IOException {
    stage(entrant, events);
    Usage server = entrant.system().usage();
    List<Usage> all =
        Stream.of(site.brokerUsage(), server, Usage.ofThisProcess()).distinct().toList();
    double brokerBefore = site.brokerUsage().cpuSeconds();
    double before = all.stream().mapToDouble(Usage::cpuSeconds).sum();
    double seconds = timeRelease(entrant);
    server.awaitQuiet();
    site.brokerUsage().awaitQuiet();
    return new Cost(
        seconds,
        all.stream().mapToDouble(Usage::cpuSeconds).sum() - before,
        site.brokerUsage().cpuSeconds() - brokerBefore);
  }

  private void stage(Entrant entrant, long events) {
    long first = entrant.topic().sent();
    entrant.topic().stage(LongStream.range(first, first + events).mapToObj(data::event));
  }

  private static double timeRelease(Entrant entrant) throws IOException {
    long start = System.nanoTime();
    entrant.topic().release();
    entrant.follower().awaitSearchable();
    return (System.nanoTime() - start) / 1e9;
  }
}
