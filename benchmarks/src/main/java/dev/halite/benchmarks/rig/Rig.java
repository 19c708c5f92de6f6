package dev.halite.benchmarks.rig;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.testkit.processes.Child;
import dev.halite.testkit.processes.Commands;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One {@code ./halite dev} on loopback with default settings and a 1 GB heap, in a temporary
 * folder.
 */
public final class Rig implements AutoCloseable {
  public static final String LOOPBACK = "127.0.0.1";

  private static final Pattern HISTOGRAM_TOTAL = Pattern.compile("Total +\\d+ +(\\d+)");

  private final Path folder = Files.createTempDirectory("halite-benchmarks");
  private final URI url = urlOf(freePort());
  private final URI registry = urlOf(freePort());
  private final HaliteClient client = HaliteClient.builder(url).build();
  private final Path logs;
  private final Clock clock;
  private final Heap heap;
  private final Child node;
  private final Broker broker;

  /** Returns when the node is ready. The logs outlast the run. */
  public Rig(Path logs, Clock clock) throws IOException {
    this.logs = Files.createDirectories(logs);
    this.clock = clock;
    int kafkaPort = freePort();
    heap = new Heap(1024, log("dev-gc"));
    node =
        new Child(
            Launcher.halite(
                heap,
                "dev",
                "--data-dir=" + folder.resolve("dev"),
                "--port=" + url.getPort(),
                "--kafka-port=" + kafkaPort,
                "--registry-port=" + registry.getPort()),
            log("dev"));
    node.awaitReady(url.resolve("/health/ready"));
    broker = new Broker(LOOPBACK + ":" + kafkaPort);
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  public static String machine() {
    return "%d cores, %s on %s, Java %s"
        .formatted(
            Runtime.getRuntime().availableProcessors(),
            System.getProperty("os.name"),
            System.getProperty("os.arch"),
            Runtime.version());
  }

  public static URI urlOf(int port) {
    return URI.create("http://" + LOOPBACK + ":" + port);
  }

  public HaliteClient client() {
    return client;
  }

  public Broker broker() {
    return broker;
  }

  public URI url() {
    return url;
  }

  public URI registry() {
    return registry;
  }

  public Clock clock() {
    return clock;
  }

  public Heap heap() {
    node.requireAlive();
    return heap;
  }

  /** A place in the temporary folder. */
  public Path file(String name) {
    return folder.resolve(name);
  }

  public Path log(String name) {
    return logs.resolve(name + ".log");
  }

  /** Starts a {@code serve} on the rig's broker, without waiting. Its name gives its folder. */
  public Child serve(String name, int heapMegabytes, String cluster, URI url, String... settings)
      throws IOException {
    return serve(Launcher.current(), name, heapMegabytes, cluster, url, settings);
  }

  /** Likewise, by any launcher. */
  public Child serve(
      String launcher, String name, int heapMegabytes, String cluster, URI url, String... settings)
      throws IOException {
    Heap limit = new Heap(heapMegabytes, log(name + "-gc"));
    return new Child(
        Launcher.serve(launcher, limit, broker, cluster, file(name), url, settings), log(name));
  }

  /** What the node's heap holds after a full collection, which this causes. */
  public long liveBytes() throws IOException {
    Path histogram = log("dev-histogram");
    ProcessBuilder command =
        Commands.jdkTool(
            "jcmd", List.of(String.valueOf(node.handle().pid()), "GC.class_histogram"));
    Matcher total = HISTOGRAM_TOTAL.matcher(Child.run(command, histogram));
    checkState(total.find(), "%s has no total.", histogram);
    return Long.parseLong(total.group(1));
  }

  @Override
  public void close() throws IOException {
    broker.close();
    node.close();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
