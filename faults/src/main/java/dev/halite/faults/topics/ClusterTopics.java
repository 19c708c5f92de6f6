package dev.halite.faults.topics;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Futures;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.faults.processes.Timeouts;
import dev.halite.server.wiring.NodeConfig;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Topics;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Follows the catalog, which says in which topics, folders and shards each object lies. */
public final class ClusterTopics implements AutoCloseable {
  public static final TopicNames NAMES = new TopicNames(NodeConfig.DEFAULT_CLUSTER);

  private final KafkaClients kafka;
  private final CatalogLog log;

  /** A node must have started, since it creates the catalog's topic. */
  public ClusterTopics(String bootstrapServers) {
    kafka = new KafkaClients(bootstrapServers, Map.of());
    Topics topics = new Topics(kafka.admin(), NAMES, Optional.empty(), deadline());
    log = new CatalogLog(kafka, NAMES, topics, Timeouts.LIMIT, 0, Clock.systemUTC());
    log.start(Timeouts.LIMIT);
  }

  /** The catalog with every change that has been logged. */
  public Catalog catalog() {
    return log.catchUp(deadline());
  }

  public Table table(String name) {
    return catalog().table(Catalog.DEFAULT_DATABASE, name);
  }

  /**
   * Returns as soon as a table's definition meets a condition, which is tested at least each
   * second.
   */
  public void await(String name, Predicate<Table> condition) {
    log.await(catalog -> condition.test(catalog.table(Catalog.DEFAULT_DATABASE, name)), deadline());
  }

  /** The topic that a pool's stores are copies of. */
  public static String logOf(PipelineId pool) {
    return pool.kind() == PipelineId.Kind.TABLE ? NAMES.changelog(pool) : NAMES.input(pool);
  }

  /** Starts to read a topic from its first record. The caller closes the reader. */
  public TopicReader read(String topic) {
    return new TopicReader(kafka, topic);
  }

  /** The names of all topics. */
  public Set<String> names() {
    return requireNonNull(Futures.getUnchecked(kafka.admin().listTopics().names()));
  }

  @Override
  public void close() {
    log.close();
    kafka.close();
  }

  private static Deadline deadline() {
    return Deadline.after(Timeouts.LIMIT);
  }
}
