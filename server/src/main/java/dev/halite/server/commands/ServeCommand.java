package dev.halite.server.commands;

import dev.halite.config.settings.Settings;
import dev.halite.server.process.Lifetime;
import dev.halite.server.wiring.NodeConfig;
import dev.halite.server.wiring.ServeStack;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description = "Runs one node on your Kafka.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  halite serve --bootstrap-servers kafka:9092 --data-dir /var/lib/halite",
      "  halite serve --bootstrap-servers kafka:9093 --data-dir data --config node.conf"
    })
final class ServeCommand extends ServerCommand {
  @Option(
      names = "--bootstrap-servers",
      required = true,
      paramLabel = "HOST:PORT",
      description = "Kafka's brokers, separated by commas.")
  String bootstrapServers = "";

  @Option(
      names = "--data-dir",
      required = true,
      paramLabel = "DIR",
      description = "Where this node keeps its stores. They can be rebuilt from Kafka.")
  Path dataDir = Path.of("");

  @Option(
      names = "--cluster",
      paramLabel = "NAME",
      description =
          "Nodes with the same name share the work; their topics and groups start with it. Default:"
              + " ${DEFAULT-VALUE}.")
  String cluster = NodeConfig.DEFAULT_CLUSTER;

  @Override
  void start(Settings settings, Lifetime lifetime, PrintWriter out) {
    if (!cluster.matches("[A-Za-z0-9_-]{1,100}")) {
      throw wrongUsage(
          "--cluster starts the names of topics, so it takes up to 100 letters, digits, dashes and"
              + " underscores.");
    }
    new ServeStack(cluster, bootstrapServers, dataDir, port, settings).start(lifetime, out);
  }
}
