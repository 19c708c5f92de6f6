package dev.halite.server.commands;

import dev.halite.config.settings.Settings;
import dev.halite.server.process.Lifetime;
import dev.halite.server.wiring.DevStack;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "dev",
    description = "Runs a Kafka broker, a schema registry and a node in one process, on loopback.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  halite dev --demo",
      "  halite dev --data-dir /tmp/trial --port 7171 --kafka-port 19092"
    })
final class DevCommand extends ServerCommand {
  @Option(
      names = "--demo",
      description =
          "Feeds the topics clicks and orders, makes a table of orders, and prints queries to try.")
  boolean demo;

  @Option(
      names = "--kafka-only",
      description = "Runs the broker and the registry without a node, for halite serve.")
  boolean kafkaOnly;

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description = "Where topics and state are kept. Default: ${DEFAULT-VALUE}.")
  Path dataDir = Path.of("halite-data");

  @Option(
      names = "--kafka-port",
      paramLabel = "PORT",
      converter = PortNumber.class,
      description = "The broker's port. Default: ${DEFAULT-VALUE}.")
  int kafkaPort = 9092;

  @Option(
      names = "--registry-port",
      paramLabel = "PORT",
      converter = PortNumber.class,
      description = "The schema registry's port. Default: ${DEFAULT-VALUE}.")
  int registryPort = 8081;

  @Override
  void start(Settings settings, Lifetime lifetime, PrintWriter out) {
    if (demo && kafkaOnly) {
      throw wrongUsage("--demo needs a node, and --kafka-only runs none. Leave one of them out.");
    }
    if (collide(kafkaPort, registryPort)
        || (!kafkaOnly && (collide(port, kafkaPort) || collide(port, registryPort)))) {
      throw wrongUsage("--port, --kafka-port and --registry-port must differ.");
    }
    DevStack stack = new DevStack(dataDir, port, kafkaPort, registryPort, settings);
    if (kafkaOnly) {
      stack.startKafkaOnly(lifetime, out);
    } else {
      stack.start(lifetime, demo, out);
    }
  }

  private static boolean collide(int one, int other) {
    return one != 0 && one == other;
  }
}
