package dev.halite.benchmarks.systems;

import dev.halite.benchmarks.datasets.DatasetSchema;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.ProcessUsage;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.testkit.Unused;
import dev.halite.testkit.processes.Child;
import dev.halite.testkit.servers.Unprivileged;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One node of OpenSearch, on a copy of its home, with its own JVM options but for the heap. */
public final class OpenSearchNode implements SystemUnderTest {
  public static final String NAME = "opensearch";

  private static final String CONFIG =
      """
      discovery.type: single-node
      network.host: %s
      http.port: %d
      transport.port: %d
      cluster.routing.allocation.disk.threshold_enabled: false
      indices.memory.index_buffer_size: 25%%
      """;

  private final Testbed testbed;

  private final URI url = Testbed.urlOf(Unused.port());
  private final List<OpenSearchIndex> indexes = new ArrayList<>();
  private final Child server;

  public OpenSearchNode(Testbed testbed, Path installation) throws IOException {
    this.testbed = testbed;

    Path home = Files.createDirectory(testbed.file(NAME));
    for (String part : List.of("agent", "bin", "config", "lib", "modules", "jdk")) {
      if (Files.exists(installation.resolve(part))) {
        testbed.run(
            new ProcessBuilder(
                "cp", "-RL", installation.resolve(part).toString(), home.toString()));
      }
    }
    for (String empty : List.of("plugins", "extensions", "logs", "tmp")) {
      Files.createDirectory(home.resolve(empty));
    }
    Files.writeString(
        home.resolve("config/opensearch.yml"),
        CONFIG.formatted(Testbed.LOOPBACK, url.getPort(), Unused.port()));

    ProcessBuilder command = new Unprivileged(home).command(home.resolve("bin/opensearch"));
    Map<String, String> environment = command.environment();
    environment.put("OPENSEARCH_HOME", home.toString());
    environment.put("OPENSEARCH_PATH_CONF", home.resolve("config").toString());
    environment.put("OPENSEARCH_TMPDIR", home.resolve("tmp").toString());
    environment.put("OPENSEARCH_JAVA_OPTS", "-Xms%1$dm -Xmx%1$dm".formatted(Testbed.MEGABYTES));
    // The JDK of a distribution lies in its home, and that of a conda environment beside it.
    Stream.of("jdk", "../../lib/jvm")
        .map(jdk -> installation.toAbsolutePath().resolve(jdk))
        .filter(Files::exists)
        .forEach(jdk -> environment.putIfAbsent("OPENSEARCH_JAVA_HOME", jdk.toString()));
    server = new Child(command, testbed.log(NAME));
    server.awaitReady(url.resolve("/_cluster/health?wait_for_status=green"));
  }

  @Override
  public String name() {
    return NAME;
  }

  URI url() {
    return url;
  }

  @Override
  public ProcessUsage usage() {
    return ProcessUsage.of(server);
  }

  @Override
  public OpenSearchIndex ingestFrom(InputTopic topic, DatasetSchema schema) throws IOException {
    return indexOf(topic, schema, OpenSearchTuning.DEFAULTS);
  }

  /**
   * The same server, with its indexes set up in another way. Closing it leaves the server running.
   */
  public SystemUnderTest tuned(OpenSearchTuning tuning) {
    return new SystemUnderTest() {
      @Override
      public String name() {
        return NAME + tuning.suffix;
      }

      @Override
      public ProcessUsage usage() {
        return OpenSearchNode.this.usage();
      }

      @Override
      public IngestTarget ingestFrom(InputTopic topic, DatasetSchema schema) throws IOException {
        return indexOf(topic, schema, tuning);
      }

      @Override
      public void close() {}
    };
  }

  private OpenSearchIndex indexOf(InputTopic topic, DatasetSchema schema, OpenSearchTuning tuning)
      throws IOException {
    OpenSearchIndex index = new OpenSearchIndex(testbed, url, schema, tuning, topic);
    indexes.add(index);
    return index;
  }

  @Override
  public void close() throws IOException {
    for (OpenSearchIndex index : indexes) {
      index.disconnect();
    }
    server.close();
  }
}
