package dev.halite.faults.processes;

import dev.halite.server.process.Lifetime;
import dev.halite.testkit.kafka.TestBroker;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The program of a {@link BrokerProcess}. Unlike {@code halite dev}, it can be one of several. */
public final class BrokerMain {

  @Option(names = "--id")
  int id;

  @Option(names = "--port")
  int port;

  @Option(names = "--set")
  Map<String, String> properties = new HashMap<>();

  @Option(names = "--data-dir")
  Path folder = Path.of("");

  private BrokerMain() {}

  public static void main(String[] arguments) {
    CommandLine.populateCommand(new BrokerMain(), arguments).start();
  }

  private void start() {

    properties.put("node.id", String.valueOf(id));
    TestBroker broker = Lifetime.ofProcess().own(new TestBroker(folder, port, properties));
    System.out.println("The broker is ready at " + broker.bootstrapServers());
  }
}
