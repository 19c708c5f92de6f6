package dev.halite.topology.streams;

import com.google.common.base.Ticker;
import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.BoundedConsumer;
import dev.halite.topology.kafka.TopicNames;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaClientSupplier;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsMetadata;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.InvalidStateStoreException;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;
import org.apache.kafka.streams.processor.internals.DefaultKafkaClientSupplier;
import org.apache.kafka.streams.query.StateQueryRequest;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One running Streams application: its tasks on this node, and where the others are. */
public final class Pipeline {
  private static final Logger LOG = LoggerFactory.getLogger(Pipeline.class);
  private static final Duration CLOSE_LIMIT = Duration.ofSeconds(30);

  private final PipelineSpec spec;
  private final StreamsSettings settings;
  private final GroupLease lease;
  private final RestoreLag restoreLag = new RestoreLag();
  private final KafkaStreams streams;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  private final AtomicBoolean rebalanced = new AtomicBoolean();
  private final Map<Integer, PartitionTask> lastFound = new ConcurrentHashMap<>();

  /** The partitions that a node was given at the last rebalance. */
  public record Assignment(URI node, Set<Integer> active, Set<Integer> standby) {}

  Pipeline(PipelineSpec spec, StreamsSettings settings) {
    this.spec = spec;
    this.settings = settings;
    this.lease = new GroupLease(settings.sessionTimeout(), Ticker.systemTicker());
    ThreadLocal<CommitSchedule> schedules =
        ThreadLocal.withInitial(
            () -> new CommitSchedule(settings.commitIntervalOf(spec), Ticker.systemTicker()));
    this.streams =
        new KafkaStreams(
            topologyOf(spec, () -> new TaskProcessor(lease, schedules::get)),
            settings.configOf(spec),
            clientsOf(spec, settings, schedules::get));
  }

  void start() {
    streams.setGlobalStateRestoreListener(restoreLag);
    streams.setStandbyUpdateListener(restoreLag);
    streams.setStateListener((state, previous) -> rebalanced.set(true));
    streams.setUncaughtExceptionHandler(
        cause -> {
          fail(cause);
          return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
    lease.watch(streams.metrics().values());
    try {
      streams.start();
    } catch (RuntimeException e) {
      fail(e);
    }
  }

  public PipelineSpec spec() {
    return spec;
  }

  /**
   * This node's tasks among some partitions, owners and copies alike, found by one interactive
   * query.
   */
  public Map<Integer, PartitionTask> tasks(Set<Integer> partitions) {
    Map<Integer, PartitionTask> tasks = new HashMap<>();
    try {
      streams
          .query(
              StateQueryRequest.inStore(TopicNames.STORE)
                  .withQuery(TaskStore.TASK)
                  .withPartitions(partitions))
          .getPartitionResults()
          .forEach(
              (partition, found) -> {
                if (found.isSuccess()) {
                  tasks.put(partition, found.getResult());
                }
              });
    } catch (InvalidStateStoreException e) {
      LOG.debug("{} is starting or stopping", spec.id(), e);
    }
    return tasks;
  }

  /**
   * Returns this node's current tasks among some partitions. The interactive query takes Streams'
   * locks, so its result is cached, and repeated only for partitions without a current task.
   */
  public Map<Integer, PartitionTask> owners(Set<Integer> partitions) {
    Map<Integer, PartitionTask> owners = new HashMap<>();
    for (int partition : partitions) {
      PartitionTask task = lastFound.get(partition);
      if (task != null && task.isCurrent()) {
        owners.put(partition, task);
      }
    }
    if (owners.size() < partitions.size()) {
      Set<Integer> unknown = Set.copyOf(Sets.difference(partitions, owners.keySet()));
      lastFound.keySet().removeAll(unknown);
      Map<Integer, PartitionTask> found = tasks(unknown);
      found.values().removeIf(task -> !task.isCurrent());
      owners.putAll(found);
      if (spec.id().holdsData()) {
        lastFound.putAll(found);
      }
    }
    return owners;
  }

  /** The numbers of all partitions of the pipeline's input. */
  public Set<Integer> partitions() {
    return IntStream.range(0, spec.partitions()).boxed().collect(Collectors.toSet());
  }

  /** This node's tasks for some partitions of a table or an index, owners and copies alike. */
  public Map<Integer, PartitionTask> tasksOf(Address address, Set<Integer> partitions) {
    return tenantsIn(this::tasks, address, partitions);
  }

  /** As {@link #tasksOf}, for the tasks that are current. */
  public Map<Integer, PartitionTask> ownersOf(Address address, Set<Integer> partitions) {
    Map<Integer, PartitionTask> owners = tenantsIn(this::owners, address, partitions);
    owners.values().removeIf(task -> !task.isCurrent());
    return owners;
  }

  private static Map<Integer, PartitionTask> tenantsIn(
      Function<Set<Integer>, Map<Integer, PartitionTask>> finder,
      Address address,
      Set<Integer> partitions) {
    Set<Integer> shards = new HashSet<>();
    for (int partition : partitions) {
      shards.add(address.shardOf(partition));
    }
    Map<Integer, PartitionTask> tenants = new HashMap<>();
    finder
        .apply(shards)
        .forEach(
            (shard, task) ->
                task.tenant(address.id())
                    .ifPresent(
                        tenant -> tenants.put(address.partitionIn(shard).orElseThrow(), tenant)));
    return tenants;
  }

  /** Every node's share; empty while the pipeline starts or stops. */
  public List<Assignment> assignments() {
    try {
      return streams.metadataForAllStreamsClients().stream().map(this::assignmentOf).toList();
    } catch (InvalidStateStoreException | IllegalStateException e) {
      return List.of();
    }
  }

  /** How many records of its log a copy on this node has yet to apply. */
  public long recordsBehind(int partition) {
    return restoreLag.recordsBehind(partition);
  }

  /** The greatest known value of one of Kafka's metrics in each partition, apart from restoring. */
  public Map<Integer, Double> metricByPartition(String name) {
    Map<Integer, Double> values = new HashMap<>();
    for (Metric metric : streams.metrics().values()) {
      if (metric.metricName().name().equals(name)
          && !GroupLease.isOfRestoring(metric)
          && metric.metricValue() instanceof Double value
          && Double.isFinite(value)) {
        // A consumer names the partition, and Streams the task, as in 0_3.
        Map<String, String> tags = metric.metricName().tags();
        String place = tags.getOrDefault("partition", tags.getOrDefault("task-id", ""));
        Optional.ofNullable(Ints.tryParse(place.substring(place.indexOf('_') + 1)))
            .ifPresent(partition -> values.merge(partition, value, Math::max));
      }
    }
    return values;
  }

  /** Whether the pipeline has joined its group and restored the partitions that it owns. */
  public boolean isRunning() {
    return streams.state() == KafkaStreams.State.RUNNING && failure.get() == null;
  }

  /** Marks the pipeline for a restart. A store that the cause names as corrupt is deleted first. */
  public void fail(Throwable cause) {
    failure.compareAndSet(null, cause);
  }

  Optional<Throwable> failure() {
    return Optional.ofNullable(failure.get());
  }

  /** Whether the pipeline is in a rebalance, or has been in one since the last call. */
  boolean takeRebalanced() {
    return rebalanced.getAndSet(false) || streams.state() == KafkaStreams.State.REBALANCING;
  }

  void sampleLease() {
    lease.sample();
  }

  /** Commits, and leaves the group so that its partitions move at once. */
  void stop() {
    if (!streams.close(
        CloseOptions.timeout(CLOSE_LIMIT)
            .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP))) {
      LOG.warn("{} did not stop within {}", settings.names().application(spec.id()), CLOSE_LIMIT);
    }
  }

  private Assignment assignmentOf(StreamsMetadata node) {

    return new Assignment(
        StreamsSettings.urlOf(node.hostInfo(), settings.self()),
        numbersOf(node.topicPartitions()),
        numbersOf(node.standbyTopicPartitions()));
  }

  private static Set<Integer> numbersOf(Set<TopicPartition> partitions) {
    return partitions.stream().map(TopicPartition::partition).collect(Collectors.toSet());
  }

  private static KafkaClientSupplier clientsOf(
      PipelineSpec spec, StreamsSettings settings, Supplier<CommitSchedule> schedules) {
    return new DefaultKafkaClientSupplier() {
      @Override
      public Producer<byte[], byte[]> getProducer(Map<String, Object> config) {
        // Streams appends the thread's number to both the transactional id and the member's id.
        String chosen = String.valueOf(config.get(ProducerConfig.TRANSACTIONAL_ID_CONFIG));
        String member = settings.instanceId() + chosen.substring(chosen.lastIndexOf('-'));
        Map<String, Object> named = new HashMap<>(config);
        named.put(
            ProducerConfig.TRANSACTIONAL_ID_CONFIG,
            AbandonedTransactions.idOf(settings.names().application(spec.id()), member));
        return new ReportingProducer(named, spec.refusals());
      }

      @Override
      public Consumer<byte[], byte[]> getConsumer(Map<String, Object> config) {
        return spec.consumers().apply(new InputConsumer.Setup(config, spec.log(), schedules));
      }

      @Override
      public Consumer<byte[], byte[]> getRestoreConsumer(Map<String, Object> config) {
        return new BoundedConsumer(config);
      }
    };
  }

  private static Topology topologyOf(
      PipelineSpec spec, ProcessorSupplier<byte[], byte[], Void, Void> processors) {
    ByteArrayDeserializer bytes = new ByteArrayDeserializer();
    TaskStore.Builder store = new TaskStore.Builder(spec);
    if (spec.log() == PipelineSpec.Log.INPUT) {
      return new Topology()
          .addReadOnlyStateStore(
              store, "input", bytes, bytes, spec.inputTopic(), TaskProcessor.NAME, processors);
    }
    return new Topology()
        .addSource(
            // With this policy, the consumer throws on an out-of-range offset instead of skipping.
            spec.log() == PipelineSpec.Log.NONE ? AutoOffsetReset.earliest() : null,
            "input",
            bytes,
            bytes,
            spec.inputTopic())
        .addProcessor(TaskProcessor.NAME, processors, "input")
        .addStateStore(store, TaskProcessor.NAME);
  }
}
