package dev.halite.benchmarks.versus;

import com.google.common.base.Stopwatch;
import com.google.common.io.Closer;
import dev.halite.benchmarks.contenders.Contender;
import dev.halite.benchmarks.contenders.HaliteNode;
import dev.halite.benchmarks.contenders.Searchable;
import dev.halite.benchmarks.contenders.Site;
import dev.halite.benchmarks.datasets.Dataset;
import dev.halite.benchmarks.datasets.Query;
import dev.halite.benchmarks.datasets.Workload;
import dev.halite.benchmarks.datasets.Workload.Kind;
import dev.halite.benchmarks.rig.Answers;
import dev.halite.benchmarks.versus.Comparison.Phase;
import dev.halite.benchmarks.versus.Lineup.Entrant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** All trials on one data set, with a new broker and new servers. */
final class Bout {
  private static final double MEGABYTE = 1e6;
  private static final int MOST_STREAM_ROUNDS = 3;

  /** With the whole limit for streams too, a quick run would take over 15 minutes. */
  private static final int STREAM_WARM_UP_DIVISOR = 3;

  private final Stopwatch watch = Stopwatch.createStarted();
  private final Comparison options;
  private final Dataset data;
  private final Figures figures;

  Bout(Comparison options, Dataset data, Figures figures) {
    this.options = options;
    this.data = data;
    this.figures = figures;
  }

  void run(Path logs) throws IOException {
    Workload workload = new Workload(data);
    announce("Starting");
    try (Site site = new Site(logs);
        Closer servers = Closer.create()) {
      IngestTrial ingest = new IngestTrial(site, data);
      List<Contender> systems = new ArrayList<>();
      for (String name : options.systems()) {
        Contender system = servers.register(options.start(name, site, data.shape()));
        announce("Warming up " + name);
        ingest.warmUp(system, options.warmUp());
        systems.add(system);
      }
      List<Entrant> entrants = new ArrayList<>();
      for (Contender system : systems) {
        Entrant entrant = Entrant.of(site, system, "orders");
        servers.register(entrant.topic()::close);
        entrants.add(entrant);
      }
      announce("Ingest");
      ingest.run(new Lineup(entrants), options.rounds(), figures);
      for (Entrant entrant : entrants) {
        finishLoading(site, entrant);
      }
      Lineup searchable = new Lineup(entrants).searchable();
      if (!searchable.entrants().isEmpty()) {
        search(site, searchable, workload);
      }
    }
    announce("Done");
  }

  private void finishLoading(Site site, Entrant entrant) throws IOException {
    if (entrant.follower() instanceof Searchable searchable) {
      searchable.finishLoading();
      Answers.expect("the rows of " + entrant.name(), rowsIn(searchable), data.rows());
    } else {
      entrant.drop();
    }
    figures.add(
        Measure.INPUT_BYTES,
        entrant.name(),
        site.broker().bytes(entrant.topic().name()::equals) / MEGABYTE);
    if (entrant.name().equals(HaliteNode.NAME)) {
      long bytes = site.broker().bytes(topic -> topic.startsWith(HaliteNode.NAME + "."));
      figures.add(Measure.KAFKA_BYTES, entrant.name(), bytes / MEGABYTE);
    }
  }

  private void search(Site site, Lineup lineup, Workload workload) throws IOException {
    QueryTrial queries = new QueryTrial(lineup, workload, data.shape());
    announce("Comparing answers");
    queries.compareAnswers(List.of(Kind.values()));
    if (options.has(Phase.QUERIES)) {
      announce("Queries");
      queries.warmUp(options.warmUp());
      queries.run(options.rounds(), figures);
    }
    int streamRounds = Math.min(options.rounds(), MOST_STREAM_ROUNDS);
    try (StreamTrial streams = new StreamTrial(site, lineup, data, workload, figures)) {
      if (options.has(Phase.STREAMS)) {
        announce("Freshness, and queries during ingest");
        for (Entrant entrant : lineup.entrants()) {
          if (entrant.system().compilesAsItRuns()) {
            streams.warmUp(entrant.system(), options.warmUp().dividedBy(STREAM_WARM_UP_DIVISOR));
          }
        }
        streams.run(streamRounds);
        queries.compareAnswers(List.of(Kind.GET, Kind.FILTER, Kind.TOP_N, Kind.GROUP_BY));
      }
      long rows = rowsIn(lineup.entrants().get(0).searchable());
      for (Entrant entrant : lineup.entrants()) {
        Answers.expect("the final rows of " + entrant.name(), rowsIn(entrant.searchable()), rows);
        figures.add(Measure.FINAL_ROWS, entrant.name(), (double) rows);
        figures.add(
            Measure.RESIDENT, entrant.name(), entrant.system().usage().residentBytes() / MEGABYTE);
      }
      if (options.has(Phase.DISK)) {
        announce("Disk");
        for (Entrant entrant : lineup.entrants()) {
          figures.add(Measure.DISK, entrant.name(), entrant.searchable().mergedBytes() / MEGABYTE);
        }
      }
      if (options.has(Phase.EAGER)) {
        announce("Freshness with eager refreshes");
        streams.runEagerly(streamRounds);
      }
    }
  }

  private static long rowsIn(Searchable searchable) throws IOException {
    return searchable.ask(new Query.Count()).get(0).path("count").asLong();
  }

  private void announce(String step) {
    System.err.printf(
        Locale.ROOT, "[%,d rows, %d s] %s%n", data.rows(), watch.elapsed().toSeconds(), step);
  }
}
