package dev.halite.server.testing;

import com.google.common.collect.Maps;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.connect.cli.ConnectStandalone;
import org.apache.kafka.connect.runtime.Connect;
import org.apache.kafka.connect.runtime.Herder;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorInfo;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorStateInfo;
import org.apache.kafka.connect.util.FutureCallback;

/** A real Kafka Connect worker in this JVM, on the shared broker. */
public final class ConnectWorker implements AutoCloseable {
  private final Connect<?> connect;
  private final List<String> connectors = new CopyOnWriteArrayList<>();

  /** Takes an example's settings, but for its addresses and paths. */
  public ConnectWorker(Path example, Map<String, String> overrides) throws IOException {
    Map<String, String> settings = settingsIn(example);
    settings.remove("plugin.path");
    settings.put("plugin.discovery", "service_load");
    settings.put("bootstrap.servers", SharedKafka.bootstrapServers());
    settings.put("listeners", "http://127.0.0.1:0");
    settings.put("offset.storage.file.filename", Unused.path().toString());
    settings.putAll(overrides);
    connect = new ConnectStandalone().startConnect(settings);
  }

  /** A properties file, as a map that may be changed. */
  public static Map<String, String> settingsIn(Path file) throws IOException {
    Properties properties = new Properties();
    try (Reader text = Files.newBufferedReader(file)) {
      properties.load(text);
    }
    return new HashMap<>(Maps.fromProperties(properties));
  }

  public void start(Map<String, String> connector) throws Exception {
    FutureCallback<Herder.Created<ConnectorInfo>> started = new FutureCallback<>();
    connect.herder().putConnectorConfig(connector.get("name"), connector, false, started);
    started.get(2, TimeUnit.MINUTES);
    connectors.add(connector.get("name"));
  }

  /** The stack traces of the tasks that have failed. */
  public List<String> failures() {
    return connectors.stream()
        .flatMap(name -> connect.herder().connectorStatus(name).tasks().stream())
        .map(ConnectorStateInfo.TaskState::trace)
        .filter(Objects::nonNull)
        .toList();
  }

  @Override
  public void close() {
    connect.stop();
  }
}
