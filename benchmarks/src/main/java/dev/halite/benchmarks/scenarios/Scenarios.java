package dev.halite.benchmarks.scenarios;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.report.Figures;
import dev.halite.benchmarks.report.MarkdownTable;
import dev.halite.benchmarks.report.ResultsFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The scenarios by name. Each measures a promise of the manual, or a speed target. */
public final class Scenarios {
  private static final ImmutableMap<String, Scenario> ALL =
      ImmutableMap.<String, Scenario>builder()
          .put("debezium", IngestScenarios::debezium)
          .put("mirror-key", IngestScenarios::mirrorKey)
          .put("keyless", IngestScenarios::keyless)
          .put("keyless-uuid", IngestScenarios::keylessUuid)
          .put("mapping", IngestScenarios::mapping)
          .put("protobuf", IngestScenarios::protobuf)
          .put("sink", SinkScenario::run)
          .put("inference", InferenceScenario::run)
          .put("release", IngestScenarios::release)
          .put("moving-rows", QueryScenarios::movingRows)
          .put("single-table", QueryScenarios::singleTable)
          .put("deep-page", QueryScenarios::deepPage)
          .put("count", QueryScenarios::count)
          .put("visible-write", WriteScenarios::visibleWrite)
          .put("partition-drop", WriteScenarios::partitionDrop)
          .put("all-pages", JoinScenarios::allPages)
          .put("joins", JoinScenarios::joins)
          .put("tpch", TpchScenario::run)
          .put("shop-search", SearchScenarios::searches)
          .put("shop-ingest", SearchScenarios::ingestCost)
          .put("postgres-reads", ProtocolScenarios::reads)
          .put("postgres-copy-out", ProtocolScenarios::copyOut)
          .put("postgres-copy-in", ProtocolScenarios::copyIn)
          .put("postgres-idle", ProtocolScenarios::idleConnections)
          .put("failover", QueryScenarios::failover)
          .put("file-memory", FileMemory::run)
          .put("idle-demo", IdleDemo::run)
          .put("many-tables", ManyTables::run)
          .put("pooled-ingest", PoolScenarios::ingest)
          .put("set-partitions", PoolScenarios::setPartitions)
          .put("neighbours", PoolScenarios::neighbours)
          .buildOrThrow();

  /** A scenario records its figures in the run, and throws on a wrong answer. */
  private interface Scenario {
    void measure(ScenarioRun run) throws IOException;
  }

  private Scenarios() {}

  public static Set<String> names() {
    return ALL.keySet();
  }

  /**
   * Runs the named scenarios, and reports their figures. A scenario that fails does not stop the
   * others. Returns whether all of them ran and met their targets.
   */
  public static boolean run(List<String> names, double scale, Path target) throws IOException {
    Figures figures = new Figures(0, ScenarioRun.TESTED, ScenarioRun.REFERENCE);
    List<String> failed = new ArrayList<>();
    for (Map.Entry<String, Scenario> each : Maps.filterKeys(ALL, names::contains).entrySet()) {
      try (Testbed testbed = new Testbed(target.resolve("logs/" + each.getKey()));
          ScenarioRun run = new ScenarioRun(testbed, scale, figures)) {
        each.getValue().measure(run);
      } catch (IOException | RuntimeException e) {
        System.err.print(Throwables.getStackTraceAsString(e));
        failed.add(each.getKey());
      }
    }
    Figures.Summary summary = figures.summary();
    new ObjectMapper()
        .writerWithDefaultPrettyPrinter()
        .writeValue(
            target.resolve("scenarios.json").toFile(),
            ImmutableMap.of(
                "scale",
                scale,
                "machine",
                ResultsFile.machine(),
                "ratios",
                summary.ratios(),
                "figures",
                summary.figures(),
                "failed",
                failed));
    System.out.print(MarkdownTable.of("Scale " + scale, summary));
    failed.forEach(name -> System.out.println("FAILED: " + name));
    return failed.isEmpty() && figures.meetTargets();
  }
}
