package dev.halite.server.wiring;

import dev.halite.config.settings.Settings;
import dev.halite.server.process.DataFolder;
import dev.halite.server.process.Lifetime;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;

/** What {@code halite serve} runs: one node on the user's Kafka. */
public record ServeStack(
    String cluster, String bootstrapServers, Path dataDir, int port, Settings settings) {
  public void start(Lifetime lifetime, PrintWriter out) {
    DataFolder folder = lifetime.own(DataFolder.lock(dataDir));
    NodeConfig config = NodeConfig.of(cluster, settings, port);
    NodeServer server =
        lifetime.own(NodeServer.start(config, bootstrapServers, folder.path(), Clock.systemUTC()));
    server.becomeReady(engine -> {});
    out.println("Halite is ready at " + server.url());
  }
}
