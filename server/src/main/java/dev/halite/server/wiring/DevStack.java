package dev.halite.server.wiring;

import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.server.broker.EmbeddedBroker;
import dev.halite.server.demo.Demo;
import dev.halite.server.process.DataFolder;
import dev.halite.server.process.Lifetime;
import dev.halite.server.process.Ports;
import dev.halite.server.registry.DevRegistry;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;

/** What {@code halite dev} runs in one process: a broker, a schema registry and a node. */
public record DevStack(Path dataDir, int port, int kafkaPort, int registryPort, Settings settings) {
  public void startKafkaOnly(Lifetime lifetime, PrintWriter out) {
    DataFolder folder = lifetime.own(DataFolder.lock(dataDir));
    int schemasPort = checkRegistryPort();
    String kafka = startKafka(lifetime, folder, schemasPort);
    out.println("Kafka is ready at " + kafka);
    out.println("  Registry  " + DevRegistry.urlAt(schemasPort));
    out.println("  Data      " + folder.path());
  }

  public void start(Lifetime lifetime, boolean demo, PrintWriter out) {
    Clock clock = Clock.systemUTC();
    DataFolder folder = lifetime.own(DataFolder.lock(dataDir));
    int schemasPort = checkRegistryPort();
    String registry = DevRegistry.urlAt(schemasPort);
    NodeConfig config =
        NodeConfig.of(
            NodeConfig.DEFAULT_CLUSTER, settings.withDefault(Setting.REGISTRY_URL, registry), port);
    String kafka = startKafka(lifetime, folder, schemasPort);
    NodeServer server = lifetime.own(NodeServer.start(config, kafka, folder.path(), clock));
    server.becomeReady(
        engine -> {
          if (demo) {
            lifetime.own(Demo.feedOrders(kafka, clock));
            lifetime.own(Demo.feedClicks(kafka, Demo.CLICKS_TOPIC, clock));
            Demo.define(engine);
          }
        });
    out.println("Halite is ready at " + server.url());
    out.println("  Kafka     " + kafka);
    out.println("  Registry  " + registry);
    out.println("  Data      " + folder.path());
    if (demo) {
      Demo.printSuggestions(server.url(), out);
    }
  }

  private int checkRegistryPort() {
    return Ports.check(Ports.LOOPBACK, registryPort, "--registry-port");
  }

  /** Starts the broker and the registry, and gives the broker's address. */
  private String startKafka(Lifetime lifetime, DataFolder folder, int schemasPort) {
    int brokerPort = Ports.check(Ports.LOOPBACK, kafkaPort, "--kafka-port");
    String kafka =
        lifetime
            .own(EmbeddedBroker.start(folder.path().resolve("kafka"), brokerPort))
            .bootstrapServers();
    lifetime.own(DevRegistry.start(kafka, schemasPort));
    return kafka;
  }
}
