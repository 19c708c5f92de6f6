package dev.halite.benchmarks.systems;

import com.google.common.io.Resources;
import dev.halite.benchmarks.datasets.DatasetSchema;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.ProcessUsage;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.testkit.Unused;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * ClickHouse as its makers' library for Node.js, behind a small HTTP server. It runs one statement
 * at a time, on all cores.
 */
public final class ClickHouseServer implements SystemUnderTest {
  public static final String NAME = "clickhouse";

  private final URI url = Testbed.urlOf(Unused.port());
  private final HttpConnection http = new HttpConnection(url);
  private final Testbed testbed;
  private final Child server;

  /** {@code library} is the folder of the npm package chdb. */
  public ClickHouseServer(Testbed testbed, Path library) throws IOException {
    this.testbed = testbed;
    Path script =
        Files.write(
            testbed.file("clickhouse.js"),
            Resources.toByteArray(Resources.getResource(ClickHouseServer.class, "clickhouse.js")));
    server =
        new Child(
            new ProcessBuilder(
                "node",
                script.toString(),
                library.toAbsolutePath().toString(),
                testbed.file(NAME).toString(),
                Testbed.LOOPBACK,
                String.valueOf(url.getPort())),
            testbed.log(NAME));
    server.awaitReady(url.resolve("/"));
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public boolean hasJitCompiler() {
    return false;
  }

  @Override
  public ProcessUsage usage() {
    return ProcessUsage.of(server);
  }

  @Override
  public SearchableTable ingestFrom(InputTopic topic, DatasetSchema schema) throws IOException {
    return new ClickHouseTable(http, testbed.broker().address(), schema, topic);
  }

  @Override
  public void close() throws IOException {
    http.close();
    server.close();
  }
}
