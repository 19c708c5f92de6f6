package dev.halite.topology.streams;

import com.google.common.collect.Comparators;
import com.google.common.net.HostAndPort;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.TopicNames;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.state.HostInfo;

/**
 * How this node configures each of its Streams applications.
 *
 * @param common the settings that every Kafka client needs
 * @param self where other nodes reach this one; it is also the node's static identity in each group
 */
public record StreamsSettings(
    TopicNames names,
    Map<String, Object> common,
    Settings settings,
    URI self,
    Path stateFolder,
    int replicationFactor) {
  /** A node that comes back under this name within the session timeout keeps its partitions. */
  String instanceId() {
    return self.getAuthority().replaceAll("[^A-Za-z0-9.]", "-");
  }

  /** The static members of a pipeline's group on this node: Streams numbers them by thread. */
  List<MemberToRemove> members(PipelineSpec spec) {
    return IntStream.rangeClosed(1, threadsOf(spec))
        .mapToObj(thread -> new MemberToRemove(instanceId() + "-" + thread))
        .toList();
  }

  public Duration sessionTimeout() {
    return settings.get(Setting.SESSION_TIMEOUT);
  }

  /** The settings of a static member of one of this cluster's groups. */
  public Map<String, Object> membership() {
    int timeout = Math.toIntExact(sessionTimeout().toMillis());
    return Map.of(
        CommonClientConfigs.GROUP_INSTANCE_ID_CONFIG,
        instanceId(),
        CommonClientConfigs.SESSION_TIMEOUT_MS_CONFIG,
        timeout,
        CommonClientConfigs.HEARTBEAT_INTERVAL_MS_CONFIG,
        timeout / 6);
  }

  StreamsConfig configOf(PipelineSpec spec) {
    Map<String, Object> config = new HashMap<>();
    KafkaClients.PRODUCER_DEFAULTS.forEach(
        (name, value) -> config.put(StreamsConfig.producerPrefix(name), value));
    config.put(ProducerConfig.BATCH_SIZE_CONFIG, 128 << 10);
    // A long linger adds no latency, as a commit flushes. But a thread that writes to more
    // partitions than its producer can buffer batches for may have to wait this long.
    config.put(ProducerConfig.LINGER_MS_CONFIG, 100);
    // A broker that is adding a partition to a transaction refuses, and logs, any batch that
    // overtakes the first.
    config.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
    // A node may run hundreds of consumers in one heap, and decompresses what they fetch.
    config.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 4 << 20);
    config.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 512 << 10);
    config.putAll(common);
    membership()
        .forEach((name, value) -> config.put(StreamsConfig.mainConsumerPrefix(name), value));

    config.put(StreamsConfig.APPLICATION_ID_CONFIG, names.application(spec.id()));
    config.put(StreamsConfig.APPLICATION_SERVER_CONFIG, self.getHost() + ":" + portOf(self));
    config.put(StreamsConfig.STATE_DIR_CONFIG, stateFolder.toString());
    config.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    config.put("enable.transactional.statestores", true);
    config.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, longestCommitInterval().toMillis());
    config.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, threadsOf(spec));
    config.put(StreamsConfig.NUM_STANDBY_REPLICAS_CONFIG, settings.get(Setting.STANDBY_REPLICAS));
    config.put(StreamsConfig.REPLICATION_FACTOR_CONFIG, replicationFactor);
    config.put(StreamsConfig.STATESTORE_CACHE_MAX_BYTES_CONFIG, 0);
    // A task has only one input partition, so it need not wait for another.
    config.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
    // The shortest that Streams allows: a new node takes over its share once it has caught up.
    config.put(
        StreamsConfig.PROBING_REBALANCE_INTERVAL_MS_CONFIG, Duration.ofMinutes(1).toMillis());
    config.put(StreamsConfig.MAX_WARMUP_REPLICAS_CONFIG, 64);

    return new StreamsConfig(config);
  }

  /**
   * A store whose log is its input shows a record as soon as it has read it, so its commits only
   * serve standbys and restarts.
   */
  Duration commitIntervalOf(PipelineSpec spec) {
    return spec.log() == PipelineSpec.Log.INPUT
        ? longestCommitInterval()
        : settings.get(Setting.COMMIT_INTERVAL);
  }

  private int threadsOf(PipelineSpec spec) {
    return Math.min(
        spec.partitions(),
        settings.find(Setting.STREAM_THREADS).orElseGet(Runtime.getRuntime()::availableProcessors));
  }

  private Duration longestCommitInterval() {
    return Comparators.max(CommitSchedule.LONGEST_INTERVAL, settings.get(Setting.COMMIT_INTERVAL));
  }

  /** The URL of a node that Streams names. Streams drops the brackets of an IPv6 address. */
  static URI urlOf(HostInfo node, URI self) {
    HostAndPort address = HostAndPort.fromParts(node.host(), node.port());
    return address.equals(HostAndPort.fromParts(self.getHost(), portOf(self)))
        ? self
        : URI.create(self.getScheme() + "://" + address);
  }

  private static int portOf(URI url) {
    return url.getPort() >= 0 ? url.getPort() : "https".equals(url.getScheme()) ? 443 : 80;
  }
}
