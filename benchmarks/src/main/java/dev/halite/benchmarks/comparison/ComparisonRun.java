package dev.halite.benchmarks.comparison;

import com.google.common.base.Stopwatch;
import com.google.common.io.Closer;
import dev.halite.benchmarks.comparison.Participants.Participant;
import dev.halite.benchmarks.comparison.PeerComparison.Phase;
import dev.halite.benchmarks.datasets.Dataset;
import dev.halite.benchmarks.datasets.Question;
import dev.halite.benchmarks.datasets.Workload;
import dev.halite.benchmarks.datasets.Workload.Kind;
import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.report.Figures;
import dev.halite.benchmarks.report.Measure;
import dev.halite.benchmarks.systems.HaliteNode;
import dev.halite.benchmarks.systems.SearchableTable;
import dev.halite.benchmarks.systems.SystemUnderTest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** Runs all trials on one data set, with a new broker and new servers. */
final class ComparisonRun {
  private static final double MEGABYTE = 1e6;
  private static final int MOST_STREAM_ROUNDS = 3;

  private static final Duration CLEANER_START = Duration.ofSeconds(2);

  private final Stopwatch watch = Stopwatch.createStarted();
  private final PeerComparison options;
  private final Dataset data;
  private final Figures figures;

  ComparisonRun(PeerComparison options, Dataset data, Figures figures) {
    this.options = options;
    this.data = data;
    this.figures = figures;
  }

  void run(Path logs) throws IOException {
    Workload workload = new Workload(data);
    announce("Starting");
    try (Testbed testbed = new Testbed(logs);
        Closer servers = Closer.create()) {
      IngestTrial ingest = new IngestTrial(testbed, data);
      List<SystemUnderTest> systems = new ArrayList<>();
      for (String name : options.systems()) {
        for (SystemUnderTest system : options.start(name, testbed)) {
          systems.add(servers.register(system));
          announce("Warming up " + system.name());
          ingest.warmUp(system, options.warmUp(), figures);
        }
      }
      List<Participant> all = new ArrayList<>();
      for (SystemUnderTest system : systems) {
        Participant participant = Participant.of(testbed, system, "orders", data.schema());
        servers.register(participant.topic()::close);
        all.add(participant);
      }
      announce("Ingest");
      ingest.run(new Participants(all), options.rounds(), figures);
      for (Participant participant : all) {
        finishLoading(testbed, participant);
      }
      Participants searchable = new Participants(all).searchable();
      if (!searchable.all().isEmpty()) {
        search(testbed, searchable, workload);
      }
    }
    announce("Done");
  }

  private void finishLoading(Testbed testbed, Participant participant) throws IOException {
    if (participant.target() instanceof SearchableTable searchable) {
      searchable.finishLoading();
      AnswerChecks.expect("the rows of " + participant.name(), rowsIn(searchable), data.rows());
    } else {
      participant.drop();
    }
    figures.add(
        Measure.INPUT_BYTES,
        participant.name(),
        testbed.broker().bytes(participant.topic().name()::equals) / MEGABYTE);
    participant.system().usage().awaitQuiet();
  }

  private void measureDisk(Testbed testbed, Participant participant) throws IOException {
    double local = participant.searchable().mergedBytes() / MEGABYTE;
    double inKafka = 0;
    if (participant.name().equals(HaliteNode.NAME)) {
      Predicate<String> own = topic -> topic.startsWith(HaliteNode.NAME + ".");
      testbed.broker().compact(own);
      Timing.pause(CLEANER_START);
      testbed.brokerUsage().awaitQuiet();
      inKafka = testbed.broker().bytes(own) / MEGABYTE;
      figures.add(Measure.KAFKA_BYTES, participant.name(), inKafka);
    }
    figures.add(Measure.DISK, participant.name(), local);
    figures.add(Measure.DISK_WITH_KAFKA, participant.name(), local + inKafka);
  }

  private void search(Testbed testbed, Participants participants, Workload workload)
      throws IOException {
    QueryTrial queries = new QueryTrial(participants, workload, data.schema());
    announce("Comparing answers");
    queries.compareAnswers(List.of(Kind.values()));
    if (options.has(Phase.QUERIES)) {
      announce("Queries");
      queries.warmUp(options.warmUp(), figures);
      queries.run(options.rounds(), figures);
      announce("Throughput");
      new ThroughputTrial(participants, workload)
          .run(Math.min(options.rounds(), MOST_STREAM_ROUNDS), figures);
    }
    int streamRounds = Math.min(options.rounds(), MOST_STREAM_ROUNDS);
    try (StreamTrial streams = new StreamTrial(testbed, participants, data, workload, figures)) {
      if (options.has(Phase.STREAMS)) {
        announce("Freshness, and queries during ingest");
        for (Participant participant : participants.all()) {
          // Streams are warmed up once for each JVM.
          if (participant.setsLoad()) {
            streams.warmUp(participant.system(), options.warmUp());
          }
        }
        streams.run(streamRounds);
        queries.compareAnswers(List.of(Kind.GET, Kind.FILTER, Kind.TOP_N, Kind.GROUP_BY));
      }
      long rows = rowsIn(participants.all().get(0).searchable());
      for (Participant participant : participants.all()) {
        AnswerChecks.expect(
            "the final rows of " + participant.name(), rowsIn(participant.searchable()), rows);
        figures.add(Measure.FINAL_ROWS, participant.name(), (double) rows);
        figures.add(
            Measure.RESIDENT,
            participant.name(),
            participant.system().usage().residentBytes() / MEGABYTE);
      }
      if (options.has(Phase.DISK)) {
        announce("Disk");
        for (Participant participant : participants.all()) {
          measureDisk(testbed, participant);
        }
      }
    }
  }

  private static long rowsIn(SearchableTable searchable) throws IOException {
    return searchable.ask(new Question.Count()).get(0).path("count").asLong();
  }

  private void announce(String step) {
    System.err.printf(
        Locale.ROOT, "[%,d rows, %d s] %s%n", data.rows(), watch.elapsed().toSeconds(), step);
  }
}
