package dev.halite.server.testing;

import static dev.halite.testkit.Waiting.PATIENCE;

import com.google.common.collect.Lists;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/**
 * {@code halite serve} in a process of its own, so that it can be killed. It keeps its port and
 * folder.
 */
public final class ForkedNode implements AutoCloseable {
  private final String cluster = Unused.name("killed");
  private final Path folder = Unused.path();

  private final URI url = URI.create("http://127.0.0.1:" + Unused.port());
  private final HaliteClient client = HaliteClient.builder(url).retryFor(PATIENCE).build();
  private Child process;

  public void start(String... moreFlags) throws IOException {
    List<String> arguments =
        Lists.newArrayList(
            "serve",
            "--bootstrap-servers=" + SharedKafka.bootstrapServers(),
            "--cluster=" + cluster,
            "--data-dir=" + folder,
            "--port=" + url.getPort());
    arguments.addAll(List.of(moreFlags));
    process = Forked.halite("-Xmx512m", arguments.toArray(String[]::new));
    process.awaitAnnouncement();
  }

  public URI url() {
    return url;
  }

  public Child process() {
    return process;
  }

  public HaliteClient client() {
    return client;
  }

  public void kill() {
    process.close();
  }

  @Override
  public void close() {
    kill();
  }
}
