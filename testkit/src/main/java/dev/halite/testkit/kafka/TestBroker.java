package dev.halite.testkit.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.halite.testkit.Unused;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/**
 * A KRaft broker in this JVM, on loopback. By default it is its own controller. Brokers that name
 * the same voters form one cluster.
 */
public final class TestBroker implements AutoCloseable {
  private static final String CLUSTER_ID = "halite-test-cluster-0A";

  /** A single node that starts quickly, takes little memory and has short sessions. */
  private static final String DEFAULTS =
      """
      node.id=1
      process.roles=broker,controller
      listener.security.protocol.map=CLIENT:PLAINTEXT,CONTROLLER:PLAINTEXT
      inter.broker.listener.name=CLIENT
      controller.listener.names=CONTROLLER
      controller.quorum.append.linger.ms=1
      offsets.topic.replication.factor=1
      offsets.topic.num.partitions=1
      transaction.state.log.replication.factor=1
      transaction.state.log.min.isr=1
      transaction.state.log.num.partitions=1
      log.cleaner.dedupe.buffer.size=16777216
      log.segment.bytes=134217728
      num.network.threads=2
      num.io.threads=4
      background.threads=2
      metadata.max.idle.interval.ms=0
      broker.session.timeout.ms=4000
      broker.heartbeat.interval.ms=500
      group.coordinator.threads=1
      group.initial.rebalance.delay.ms=0
      group.min.session.timeout.ms=1000\
      """;

  private final KafkaRaftServer server;
  private final String address;

  /**
   * Returns once the broker takes requests. A folder can be opened again. The overrides may refer
   * to the listeners CLIENT and CONTROLLER.
   */
  public TestBroker(Path folder, int port, Map<String, String> overrides) {
    address = "127.0.0.1:" + port;
    String controller = "127.0.0.1:" + Unused.port();
    Map<String, String> properties =
        new HashMap<>(Splitter.on('\n').withKeyValueSeparator('=').split(DEFAULTS));
    properties.put("log.dirs", folder.toAbsolutePath().toString());
    properties.put("listeners", "CLIENT://" + address + ",CONTROLLER://" + controller);
    properties.put("advertised.listeners", "CLIENT://" + address);
    properties.put("controller.quorum.voters", "1@" + controller);
    properties.putAll(overrides);
    KafkaConfig config = new KafkaConfig(properties, false);
    if (!Files.exists(folder.resolve("meta.properties"))) {
      format(folder.toAbsolutePath().toString(), config.nodeId());
    }
    server = new KafkaRaftServer(config, Time.SYSTEM);
    server.startup();
  }

  public String bootstrapServers() {
    return address;
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }

  private static void format(String directory, int nodeId) {
    try {
      new Formatter()
          .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
          .setNodeId(nodeId)
          .setClusterId(CLUSTER_ID)
          .setControllerListenerName("CONTROLLER")
          .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
          .addDirectory(directory)
          .setMetadataLogDirectory(directory)
          .run();
    } catch (Exception failure) {
      throw new IllegalStateException("Cannot format " + directory, failure);
    }
  }
}
