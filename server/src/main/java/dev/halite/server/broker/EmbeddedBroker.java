package dev.halite.server.broker;

import dev.halite.config.errors.ErrorCode;
import dev.halite.server.process.Ports;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A KRaft broker and its controller, on loopback. Its folder can be reopened on other ports. */
public final class EmbeddedBroker implements AutoCloseable {
  private static final int NODE_ID = 1;

  private static final Map<String, String> SINGLE_NODE =
      Map.of(
          "process.roles", "broker,controller",
          "offsets.topic.replication.factor", "1",
          "offsets.topic.num.partitions", "1",
          "transaction.state.log.replication.factor", "1",
          "transaction.state.log.min.isr", "1",
          "transaction.state.log.num.partitions", "1",
          "share.coordinator.state.topic.replication.factor", "1",
          "share.coordinator.state.topic.min.isr", "1");

  private static final Map<String, String> SMALL =
      Map.of(
          "log.cleaner.dedupe.buffer.size", String.valueOf(16 << 20),
          "log.segment.bytes", String.valueOf(128 << 20),
          "num.network.threads", "2",
          "num.io.threads", "4",
          "background.threads", "2",
          "group.coordinator.threads", "1",
          "metadata.max.idle.interval.ms", "0");

  /** After a kill, the broker cannot register again until its old session has run out. */
  private static final Map<String, String> QUICK =
      Map.of(
          "broker.session.timeout.ms", "4000",
          "broker.heartbeat.interval.ms", "500",
          "controller.quorum.append.linger.ms", "1",
          "group.initial.rebalance.delay.ms", "0",
          "group.min.session.timeout.ms", "1000");

  private final KafkaRaftServer server;
  private final int port;

  private EmbeddedBroker(KafkaRaftServer server, int port) {
    this.server = server;
    this.port = port;
  }

  /** Returns once the broker takes requests. */
  public static EmbeddedBroker start(Path folder, int port) {

    String directory = folder.toAbsolutePath().toString();
    if (directory.contains(",")) {
      throw ErrorCode.INVALID_VALUE.error(
          "Kafka cannot keep its data in %s, since the path has a comma. Choose another with"
              + " --data-dir.",
          directory);
    }
    String client = "CLIENT://" + Ports.LOOPBACK + ":" + port;
    String controller = Ports.LOOPBACK + ":" + Ports.free();
    Map<String, String> properties = new HashMap<>(SINGLE_NODE);
    properties.putAll(SMALL);
    properties.putAll(QUICK);
    properties.put("node.id", String.valueOf(NODE_ID));
    properties.put("log.dirs", directory);
    properties.put("listeners", client + ",CONTROLLER://" + controller);
    properties.put("advertised.listeners", client);
    properties.put("listener.security.protocol.map", "CLIENT:PLAINTEXT,CONTROLLER:PLAINTEXT");
    properties.put("inter.broker.listener.name", "CLIENT");
    properties.put("controller.listener.names", "CONTROLLER");
    properties.put("controller.quorum.voters", NODE_ID + "@" + controller);

    if (!Files.exists(folder.resolve("meta.properties"))) {
      format(directory);
    }
    KafkaRaftServer server = new KafkaRaftServer(new KafkaConfig(properties, false), Time.SYSTEM);
    server.startup();
    return new EmbeddedBroker(server, port);
  }

  public String bootstrapServers() {
    return Ports.LOOPBACK + ":" + port;
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }

  private static void format(String directory) {
    try {
      new Formatter()
          .setPrintStream(
              new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
          .setNodeId(NODE_ID)
          .setClusterId(Uuid.randomUuid().toString())
          .setControllerListenerName("CONTROLLER")
          .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
          .addDirectory(directory)
          .setMetadataLogDirectory(directory)
          .run();
    } catch (Exception failure) {
      throw ErrorCode.INTERNAL.error(
          "Cannot prepare %s for Kafka: %s", directory, failure.getMessage());
    }
  }
}
