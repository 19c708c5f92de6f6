package dev.halite.benchmarks.scenarios;

import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.report.Measure;
import dev.halite.testkit.Unused;
import dev.halite.testkit.processes.Child;
import dev.halite.testkit.processes.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One task of the sink in a standalone Connect worker, against a source of the same JSON. */
final class SinkScenario {
  private static final String SUNK = "sunk";

  private SinkScenario() {}

  static void run(ScenarioRun run) throws IOException {
    try (OrderTable sunk = OrderTable.fedFromOutside(run, SUNK);
        OrderTable source = OrderTable.json(run, run.node(), "plain", OrderTable.KEY_BY_CUSTOMER);
        Child worker = startWorker(run)) {
      IngestScenarios.compareRates(run, Measure.SINK, sunk, source);
      worker.requireAlive();
    }
  }

  private static Child startWorker(ScenarioRun run) throws IOException {
    Testbed testbed = run.testbed();
    Path worker =
        Files.write(
            testbed.file("worker.properties"),
            List.of(
                "bootstrap.servers=" + testbed.broker().address(),
                "listeners=" + Testbed.urlOf(Unused.port()),
                "plugin.discovery=service_load",
                "offset.storage.file.filename=" + testbed.file("connect.offsets"),
                "key.converter=org.apache.kafka.connect.storage.StringConverter",
                "value.converter=org.apache.kafka.connect.json.JsonConverter",
                "value.converter.schemas.enable=false"));
    Path sink =
        Files.write(
            testbed.file("sink.properties"),
            List.of(
                "name=" + SUNK,
                "connector.class=dev.halite.connectors.sink.HaliteSinkConnector",
                "topics=" + SUNK,
                "consumer.override.isolation.level=read_committed",
                "halite.url=" + run.node().url()));
    return new Child(
        Commands.java(
            List.of("-Xmx512m"),
            "org.apache.kafka.connect.cli.ConnectStandalone",
            List.of(worker.toString(), sink.toString())),
        testbed.log("connect"));
  }
}
