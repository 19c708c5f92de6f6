package dev.halite.benchmarks.comparison;

import dev.halite.benchmarks.comparison.Participants.Participant;
import dev.halite.benchmarks.datasets.Dataset;
import dev.halite.benchmarks.harness.ProcessUsage;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.report.Figures;
import dev.halite.benchmarks.report.Measure;
import dev.halite.benchmarks.systems.SystemUnderTest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Times events from the topic until they are searchable. Each round gives every system the next
 * share of the events.
 */
record IngestTrial(Testbed testbed, Dataset data) {
  private static final long WARM_UP_EVENTS = 100_000;

  /** The CPU time runs on until the system's merges, and the broker's compaction, have ended. */
  private record Cost(double seconds, double cpuSeconds, double brokerCpuSeconds) {}

  /**
   * Warms a system up on a table of its own, which is then dropped. Passes are judged by CPU time,
   * which shows the JIT compiler at work long after the elapsed time has settled.
   */
  void warmUp(SystemUnderTest system, Duration limit, Figures figures) throws IOException {
    Participant participant = Participant.of(testbed, system, "warm", data.schema());
    long events = Math.min(WARM_UP_EVENTS, data.events());
    Set<Integer> unsettled =
        system.warmUp(
            "CPU seconds for " + events + " events",
            limit,
            () -> List.of(ingest(participant, events).cpuSeconds()));
    if (!unsettled.isEmpty()) {
      figures.markUnsettled(Measure.INGEST, system.name());
      figures.markUnsettled(Measure.INGEST_CPU, system.name());
    }
    participant.drop();
  }

  void run(Participants participants, int rounds, Figures figures) throws IOException {
    for (Participant participant : participants.all()) {
      participant.system().usage().awaitQuiet();
    }
    for (int round = 0; round < rounds; round++) {
      for (Participant participant : Timing.orderIn(round, participants.all())) {
        long events = data.events() * (round + 1) / rounds - participant.topic().sent();
        Cost cost = ingest(participant, events);
        figures.add(Measure.INGEST, participant.name(), events / cost.seconds());
        figures.add(Measure.INGEST_CPU, participant.name(), events / cost.cpuSeconds());
        figures.add(
            Measure.BROKER_CPU,
            participant.name(),
            100 * cost.brokerCpuSeconds() / cost.cpuSeconds());
      }
    }
  }

  private Cost ingest(Participant participant, long events) throws IOException {
    long first = participant.topic().sent();
    participant.topic().stage(LongStream.range(first, first + events).mapToObj(data::event));
    ProcessUsage server = participant.system().usage();
    List<ProcessUsage> all =
        Stream.of(testbed.brokerUsage(), server, ProcessUsage.ofThisProcess()).distinct().toList();
    double brokerBefore = testbed.brokerUsage().cpuSeconds();
    double before = all.stream().mapToDouble(ProcessUsage::cpuSeconds).sum();
    double seconds = participant.topic().timeRelease(participant.target()::awaitSearchable);
    server.awaitQuiet();
    testbed.brokerUsage().awaitQuiet();
    return new Cost(
        seconds,
        all.stream().mapToDouble(ProcessUsage::cpuSeconds).sum() - before,
        testbed.brokerUsage().cpuSeconds() - brokerBefore);
  }
}
