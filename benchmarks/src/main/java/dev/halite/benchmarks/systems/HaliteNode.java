package dev.halite.benchmarks.systems;

import dev.halite.benchmarks.datasets.DatasetSchema;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.ProcessUsage;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.testkit.Unused;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/** One {@code halite serve} with default settings, on the testbed's broker and registry. */
public final class HaliteNode implements SystemUnderTest {
  public static final String NAME = "halite";

  private final URI url = Testbed.urlOf(Unused.port());
  private final HttpConnection http = new HttpConnection(url);
  private final HaliteClient client = HaliteClient.builder(url).retryFor(Timing.TIMEOUT).build();
  private final String name;
  private final Path folder;
  private final Testbed testbed;
  private final ProcessBuilder command;
  private Child server;
  private int starts;

  /** Starts a node of the build under test, as a cluster of its own. */
  public HaliteNode(Testbed testbed) throws IOException {
    this(testbed, Testbed.LAUNCHER, NAME, NAME);
  }

  /** Starts a node with any launcher, and returns when the node is ready. */
  public HaliteNode(Testbed testbed, String launcher, String cluster, String name)
      throws IOException {
    this.name = name;
    folder = testbed.file(name);
    this.testbed = testbed;
    command =
        testbed.halite(
            launcher,
            name,
            Testbed.MEGABYTES,
            "serve",
            "--bootstrap-servers=" + testbed.broker().address(),
            "--cluster=" + cluster,
            "--data-dir=" + folder,
            "--port=" + url.getPort());
    command.environment().put("HALITE_REGISTRY_URL", testbed.registry().toString());
    server = launch();
  }

  /** Stops the node with SIGTERM. */
  public void stop() {
    server.stop();
  }

  /** Starts a stopped node again with its folder, and returns when it is ready. */
  public void start() throws IOException {
    server = launch();
  }

  private Child launch() throws IOException {
    Child child = new Child(command, testbed.log(++starts == 1 ? name : name + "-" + starts));
    child.awaitReady(url.resolve("/health/ready"));
    return child;
  }

  @Override
  public String name() {
    return name;
  }

  public URI url() {
    return url;
  }

  public HaliteClient client() {
    return client;
  }

  /** Waits until the node's standbys have caught up too. */
  public void awaitCaughtUp() {
    server.awaitReady(url.resolve("/health/ready?caughtUp=true"));
  }

  @Override
  public ProcessUsage usage() {
    return ProcessUsage.of(server);
  }

  @Override
  public SearchableTable ingestFrom(InputTopic topic, DatasetSchema schema) throws IOException {
    return new HaliteTable(this, http, schema, topic.name());
  }

  /**
   * Stops the node, which seals its search indexes and flushes, and returns the size of its stores.
   */
  long stopAndMeasure() throws IOException {
    stop();
    return Testbed.bytesIn(folder.resolve("state"));
  }

  /** Kills the node with SIGKILL. */
  @Override
  public void close() throws IOException {
    http.close();
    server.close();
  }
}
