package dev.halite.benchmarks.comparison;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Booleans;
import dev.halite.benchmarks.datasets.Dataset;
import dev.halite.benchmarks.datasets.FileDataset;
import dev.halite.benchmarks.datasets.GeneratedOrders;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.report.Figures;
import dev.halite.benchmarks.report.MarkdownTable;
import dev.halite.benchmarks.report.ResultsFile;
import dev.halite.benchmarks.systems.ClickHouseServer;
import dev.halite.benchmarks.systems.HaliteNode;
import dev.halite.benchmarks.systems.OpenSearchNode;
import dev.halite.benchmarks.systems.OpenSearchTuning;
import dev.halite.benchmarks.systems.PlainStreams;
import dev.halite.benchmarks.systems.PostgresServer;
import dev.halite.benchmarks.systems.SystemUnderTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The comparison with peers, and its command-line options. */
public final class PeerComparison {
  private static final long MILLION = 1_000_000;
  private static final List<String> SYSTEMS =
      List.of(
          HaliteNode.NAME,
          OpenSearchNode.NAME,
          ClickHouseServer.NAME,
          PostgresServer.NAME,
          PlainStreams.NAME);
  private static final List<String> USUAL_SYSTEMS = SYSTEMS.subList(0, 3);

  /** These take generated orders only. */
  private static final Set<String> WITHOUT_FILES = Set.of(ClickHouseServer.NAME, PlainStreams.NAME);

  @Option(names = "--quick", description = "Only 1 million rows.")
  private boolean quick;

  @Option(
      names = "--rows",
      split = ",",
      paramLabel = "N",
      description = "The sizes. Default: 1000000,10000000.")
  private List<Long> sizes = new ArrayList<>();

  @Option(
      names = "--data",
      paramLabel = "FILE",
      description = "A CSV file instead of generated orders.")
  private @Nullable Path file;

  @Option(
      names = "--column",
      paramLabel = "ROLE=NAME",
      description = "The file's column for term, number, time or text. Default: a guess.")
  private Map<FileDataset.Role, String> roles = new HashMap<>();

  @Option(
      names = "--systems",
      split = ",",
      paramLabel = "NAME",
      description = "Default: halite,opensearch,clickhouse. The others are postgres and hops.")
  private List<String> systems = USUAL_SYSTEMS;

  @Option(
      names = "--phases",
      split = ",",
      paramLabel = "PHASE",
      description = "What follows ingest. Default: queries,streams,disk.")
  private Set<Phase> phases = EnumSet.allOf(Phase.class);

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Default: 5; at most 3 of them with streams.")
  private int rounds = 5;

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description =
          "The longest warm-up of one system, for ingest, for queries and for streams. Default:"
              + " 90.")
  private int warmUpSeconds = 90;

  @Option(names = "--append", description = "Keeps the other sizes that the results file holds.")
  private boolean append;

  @Option(
      names = "--opensearch-home",
      paramLabel = "DIR",
      defaultValue = "${env:OPENSEARCH_HOME}",
      description = "Default: OPENSEARCH_HOME.")
  private @Nullable Path openSearchHome;

  @Option(
      names = "--postgres-home",
      paramLabel = "DIR",
      defaultValue = "${env:POSTGRES_HOME:-/usr/lib/postgresql/15}",
      description = "Default: POSTGRES_HOME, or /usr/lib/postgresql/15.")
  private @Nullable Path postgresHome;

  @Option(
      names = "--chdb",
      paramLabel = "DIR",
      defaultValue = "${env:CHDB_HOME}",
      description = "The npm package of ClickHouse. Default: CHDB_HOME.")
  private @Nullable Path chdbHome;

  enum Phase {
    QUERIES,
    STREAMS,
    DISK
  }

  /** Throws an IllegalArgumentException that says what is wrong with the options or the file. */
  public List<Dataset> datasets() throws IOException {
    checkArgument(SYSTEMS.containsAll(systems), "Give --systems among %s.", SYSTEMS);
    checkArgument(
        rounds > 0 && sizes.stream().allMatch(rows -> rows >= 1000),
        "Give at least 1 round and 1000 rows.");
    checkArgument(
        Booleans.countTrue(quick, !sizes.isEmpty(), file != null) <= 1,
        "Each of --quick, --rows and --data sets the size. Give only one.");
    checkArgument(
        file == null
            || systems.equals(USUAL_SYSTEMS)
            || Collections.disjoint(systems, WITHOUT_FILES),
        "ClickHouse and the hops take generated orders only. With --data, leave them out of"
            + " --systems.");
    checkArgument(
        !systems().contains(ClickHouseServer.NAME)
            || (chdbHome != null && Files.exists(chdbHome.resolve("package.json"))),
        "Point CHDB_HOME or --chdb at the npm package chdb; docs/performance.md says how to install"
            + " it.");
    checkArgument(
        !systems.contains(OpenSearchNode.NAME) || holds(openSearchHome, "bin/opensearch"),
        "Point OPENSEARCH_HOME or --opensearch-home at OpenSearch; docs/performance.md says how to"
            + " install it.");
    checkArgument(
        !systems.contains(PostgresServer.NAME) || holds(postgresHome, "bin/initdb"),
        "Point POSTGRES_HOME or --postgres-home at PostgreSQL, or leave it out of --systems.");
    if (file != null) {
      checkArgument(Files.isRegularFile(file), "There is no file %s.", file);
      return List.of(FileDataset.read(file, roles));
    }
    checkArgument(roles.isEmpty(), "--column needs --data.");
    List<Long> usual = quick ? List.of(MILLION) : List.of(MILLION, 10 * MILLION);
    return (sizes.isEmpty() ? usual : sizes).stream().<Dataset>map(GeneratedOrders::new).toList();
  }

  /** Writes the results after each data set, even if it fails part of the way. */
  public void run(List<Dataset> datasets, Path target) throws IOException {
    ResultsFile results = new ResultsFile(target, append);
    for (Dataset data : datasets) {
      Figures figures = new Figures(data.rows(), HaliteNode.NAME, OpenSearchNode.NAME);
      try {
        new ComparisonRun(this, data, figures).run(target.resolve("logs"));
      } finally {
        results.add(figures.summary());
        System.out.println(MarkdownTable.of(figures.summary()));
      }
    }
    System.out.print(MarkdownTable.ofIngestKept(results.ingestKept()));
  }

  /** The chosen systems that can take the data. */
  List<String> systems() {
    return SYSTEMS.stream()
        .filter(systems::contains)
        .filter(name -> file == null || !WITHOUT_FILES.contains(name))
        .toList();
  }

  /** Starts a system, and returns its setups. */
  List<SystemUnderTest> start(String name, Testbed testbed) throws IOException {
    return switch (name) {
      case HaliteNode.NAME -> List.of(new HaliteNode(testbed));
      case OpenSearchNode.NAME -> {
        OpenSearchNode node = new OpenSearchNode(testbed, requireNonNull(openSearchHome));
        yield List.of(
            node, node.tuned(OpenSearchTuning.WRITES), node.tuned(OpenSearchTuning.READS));
      }
      case ClickHouseServer.NAME ->
          List.of(new ClickHouseServer(testbed, requireNonNull(chdbHome)));
      case PostgresServer.NAME ->
          List.of(new PostgresServer(testbed, requireNonNull(postgresHome)));
      default -> List.of(new PlainStreams(testbed));
    };
  }

  boolean has(Phase phase) {
    return phases.contains(phase);
  }

  int rounds() {
    return rounds;
  }

  Duration warmUp() {
    return Duration.ofSeconds(warmUpSeconds);
  }

  private static boolean holds(@Nullable Path home, String program) {
    return home != null && Files.isExecutable(home.resolve(program));
  }
}
