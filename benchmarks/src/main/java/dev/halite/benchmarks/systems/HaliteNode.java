package dev.halite.benchmarks.systems;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.benchmarks.datasets.DatasetSchema;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.ProcessUsage;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.testkit.Unused;
import dev.halite.testkit.processes.Child;
import dev.halite.testkit.processes.Commands;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One {@code halite serve} with default settings, on the testbed's broker and registry. */
public final class HaliteNode implements SystemUnderTest {
  public static final String NAME = "halite";

  private static final Pattern HISTOGRAM_TOTAL = Pattern.compile("\nTotal +\\d+ +(\\d+)");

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

  public PostgresClients postgresClients() {
    return new PostgresClients(testbed, url.getPort(), "default");
  }

  /** Sends a request with the lightest client, and returns the body of its reply unparsed. */
  public byte[] send(String method, String path, String body) throws IOException {
    return http.send(http.request(method, path, body.getBytes(UTF_8)));
  }

  /** The heap that a full collection leaves, which this brings about. */
  public long liveHeapBytes() throws IOException {
    Matcher total =
        HISTOGRAM_TOTAL.matcher(
            Child.run(
                Commands.jdkTool(
                    "jcmd", List.of(String.valueOf(server.handle().pid()), "GC.class_histogram")),
                testbed.log("histogram")));
    checkState(total.find(), "jcmd printed no total. See %s.", testbed.log("histogram"));
    return Long.parseLong(total.group(1));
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
