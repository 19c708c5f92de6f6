package dev.halite.faults.processes;

import dev.halite.server.broker.EmbeddedBroker;
import dev.halite.server.process.Lifetime;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The program of a {@link BrokerProcess}. Unlike {@code halite dev}, it can be one of several. */
public final class BrokerMain {
  private static final String CLUSTER_ID = "halite-fault-runner-0A";

  @Option(names = "--id")
  int id;

  @Option(names = "--port")
  int port;

  @Option(names = "--set")
  Map<String, String> properties = new HashMap<>();

  @Option(names = "--data-dir")
  Path folder = Path.of("");

  private BrokerMain() {}

  public static void main(String[] arguments) throws Exception {
    CommandLine.populateCommand(new BrokerMain(), arguments).start();
  }

  private void start() throws Exception {
    if (!Files.exists(folder.resolve("meta.properties"))) {
      new Formatter()
          .setNodeId(id)
          .setClusterId(CLUSTER_ID)
          .setControllerListenerName("CONTROLLER")
          .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
          .addDirectory(folder.toString())
          .setMetadataLogDirectory(folder.toString())
          .run();
    }
    properties.put("node.id", String.valueOf(id));
    EmbeddedBroker broker =
        Lifetime.ofProcess().own(EmbeddedBroker.start(folder, port, properties));
    System.out.println("The broker is ready at " + broker.bootstrapServers());
  }
}
