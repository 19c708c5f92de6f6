package dev.halite.topology.kafka;

import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.CreateTopicsResult;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicExistsException;

/** Creates the topics that Halite owns, and keeps their settings safe. */
public final class Topics {
  private static final Duration LISTING_WAIT = Duration.ofSeconds(3);
  private static final Duration RECHECK = Duration.ofMillis(20);

  private final Admin admin;
  private final TopicNames names;
  private final Optional<Integer> chosenReplicas;
  private final TopicSettings settings;
  private final int firstReplicas;
  private final TopicPolicy policy;

  private record Wanted(String name, int partitions, TopicKind kind) {}

  /** Probes the cluster's {@link TopicPolicy}, without creating any topic. */
  public Topics(
      Admin admin, TopicNames names, Optional<Integer> chosenReplicas, Deadline deadline) {
    this.admin = admin;
    this.names = names;
    this.chosenReplicas = chosenReplicas;
    settings = new TopicSettings(admin);
    firstReplicas = Brokers.count(admin, names.catalog(), deadline).replicas(chosenReplicas);
    policy = TopicPolicy.of(config -> refusalOf(config, firstReplicas, deadline), firstReplicas);
  }

  /** The replicas that a new topic would have had when this node started. */
  public int replicationFactor() {
    return firstReplicas;
  }

  /** The largest record on our topics. */
  public int recordBytes() {
    return policy.recordBytes();
  }

  /** How long our compacted topics keep a tombstone. Older local state may have missed deletes. */
  public Duration tombstoneLife(Deadline deadline) {
    String millis =
        settings.of(names.sourcePositions(), deadline).get(TopicConfig.DELETE_RETENTION_MS_CONFIG);
    return millis == null
        ? TopicKind.TOMBSTONE_LIFE
        : Comparators.min(TopicKind.TOMBSTONE_LIFE, Duration.ofMillis(Long.parseLong(millis)));
  }

  /**
   * Creates the topics that the whole cluster shares. It refuses to replace a lost catalog, since
   * the topics of its tables would then count as leftovers and be deleted.
   */
  public void createShared(Deadline deadline) {
    Set<String> existing = listed(deadline);
    if (!existing.contains(names.catalog())) {
      if (existing.stream().anyMatch(topic -> names.ownerOf(topic).isPresent())) {
        throw ErrorCode.INTERNAL.error(
            "The topic %s is missing, though topics of its tables exist, so the definitions are"
                + " lost. Restore a backup under another --cluster.",
            names.catalog());
      }
      create(List.of(new Wanted(names.catalog(), 1, TopicKind.KEPT)), deadline);
    }
    ensurePositions(deadline);
  }

  /** Creates the positions' topic, or corrects its settings if a broker has auto-created it. */
  public void ensurePositions(Deadline deadline) {
    if (settings.of(names.sourcePositions(), deadline).isEmpty()) {
      create(List.of(new Wanted(names.sourcePositions(), 1, TopicKind.POSITIONS)), deadline);
    }
    settings.correctSettings(
        Map.of(names.sourcePositions(), TopicKind.POSITIONS), policy, deadline);
  }

  /** Corrects any setting that could make a catalog's topics lose records, or throws. */
  public void correctSettings(Catalog catalog, Deadline deadline) {
    Map<String, TopicKind> kinds = new HashMap<>(Map.of(names.catalog(), TopicKind.KEPT));
    for (Table table : catalog.tables()) {
      neededBy(table).forEach(topic -> kinds.put(topic.name(), topic.kind()));
    }
    settings.correctSettings(kinds, policy, deadline);
  }

  /**
   * Creates a table's CHANGE_TOPIC, compacted, if it is declared but missing. No permission to
   * create topics is needed if the topic exists.
   */
  public void createChangeTopic(Table table, Deadline deadline) {
    String name = table.options().changeTopic();
    if (name != null && !listed(deadline).contains(name)) {
      create(List.of(new Wanted(name, table.partitions(), TopicKind.COMPACTED)), deadline);
    }
  }

  /** The {@code max.message.bytes} of any topic, if the broker reports it. */
  public Optional<Integer> recordBytesOf(String topic, Deadline deadline) {
    return Optional.ofNullable(
            settings.of(topic, deadline).get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG))
        .map(Integer::valueOf);
  }

  /**
   * Creates the topics that a definition needs and no table of the catalog has. This precedes
   * logging the change, so every topic that the catalog names has existed.
   *
   * @return the ids of the new topics, by name
   */
  public Map<String, Uuid> createFor(Table table, Catalog before, Deadline deadline) {
    List<Wanted> missing = neededBy(table);
    missing.removeIf(
        topic ->
            before.tablesIn(names.ownerOf(topic.name()).orElseThrow().id()).stream()
                .anyMatch(user -> neededBy(user).contains(topic)));
    return missing.isEmpty() ? Map.of() : create(missing, deadline);
  }

  /** Creates a compacted topic, or adds partitions to it, without checking its contents. */
  public void ensureCompacted(String name, int partitions, Deadline deadline) {
    if (listed(deadline).contains(name)
        || create(List.of(new Wanted(name, partitions, TopicKind.COMPACTED)), deadline).isEmpty()) {
      var unused =
          Waits.forKafkaUnless(
              InvalidPartitionsException.class,
              admin
                  .createPartitions(Map.of(name, NewPartitions.increaseTo(partitions)))
                  .all()
                  .thenApply(done -> name),
              "add partitions to the topic " + name,
              deadline);
    }
  }

  /**
   * Creates the shards' topic of a table's pool again, if it has been deleted. It holds nothing.
   */
  public void ensureShards(Table table, Deadline deadline) {
    Wanted topic = shardsOf(table);
    if (!listed(deadline).contains(topic.name())) {
      create(List.of(topic), deadline);
    }
  }

  private Wanted shardsOf(Table table) {
    return new Wanted(
        names.shards(table.poolOf(table.id())), Address.of(table).shards(), TopicKind.KEPT);
  }

  private List<Wanted> neededBy(Table table) {
    List<Wanted> topics = new ArrayList<>();
    int shards = Address.of(table).shards();
    topics.add(new Wanted(names.mutations(table), shards, TopicKind.KEPT));
    topics.add(
        new Wanted(
            names.changelog(PipelineId.of(table)),
            shards,
            table.isPooled() ? TopicKind.POOLED : TopicKind.COMPACTED));
    topics.add(
        new Wanted(names.rejects(table), 1, table.isPooled() ? TopicKind.POOLED : TopicKind.KEPT));
    if (table.isPooled()) {
      topics.add(shardsOf(table));
    }
    if (table.options().changeTopic() != null) {
      topics.add(new Wanted(names.changes(table), shards, TopicKind.KEPT));
      if (table.isPooled()) {
        topics.add(
            new Wanted(names.changelog(PipelineId.ofChanges(table)), shards, TopicKind.COMPACTED));
      }
    }
    for (Index index : table.storedIndexes()) {
      if (index.hasTopic()) {
        Address address = Address.of(table, index);
        topics.add(
            new Wanted(
                names.input(address.pipeline()),
                address.shards(),
                address.isShared() ? TopicKind.POOLED_ENTRIES : TopicKind.ENTRIES));
      }
    }
    return topics.stream().distinct().collect(Collectors.toCollection(ArrayList::new));
  }

  /** Returns the ids of the topics that did not exist yet, by name. */
  @CanIgnoreReturnValue
  private Map<String, Uuid> create(List<Wanted> topics, Deadline deadline) {
    Brokers brokers = Brokers.count(admin, names.catalog(), deadline);
    int replicas = brokers.replicas(chosenReplicas);
    brokers.requireUp(replicas, topics.get(0).name());
    CreateTopicsResult created =
        admin.createTopics(
            topics.stream()
                .map(
                    each ->
                        new NewTopic(each.name(), each.partitions(), (short) replicas)
                            .configs(policy.settingsOf(each.kind(), replicas)))
                .toList());
    List<String> wanted = topics.stream().map(Wanted::name).toList();
    Map<String, Uuid> ids = new HashMap<>();
    for (String name : wanted) {
      Waits.forKafkaUnless(
              TopicExistsException.class,
              created.topicId(name),
              "create the topic " + name,
              deadline)
          .ifPresent(id -> ids.put(name, id));
    }
    awaitListed(wanted, deadline);
    return ids;
  }

  /** Kafka checks the replica count before its policy, so this retries with fewer replicas. */
  private Optional<String> refusalOf(Map<String, String> config, int replicas, Deadline deadline) {
    NewTopic trial = new NewTopic(names.trial(), 1, (short) replicas).configs(config);
    Optional<Throwable> failure =
        Waits.forKafka(
            admin
                .createTopics(List.of(trial), new CreateTopicsOptions().validateOnly(true))
                .all()
                .toCompletionStage()
                .handle((done, thrown) -> Optional.ofNullable(thrown).map(Throwables::getRootCause))
                .toCompletableFuture(),
            "check the settings of a topic",
            deadline);
    if (replicas > 1 && failure.orElse(null) instanceof InvalidReplicationFactorException) {
      return refusalOf(config, replicas - 1, deadline);
    } else if (failure.isPresent() && !isOfPolicy(failure.get())) {
      throw ErrorCode.UNAVAILABLE.error(
          "Kafka would not create the topic %s: %s Check the brokers and this node's access to"
              + " them, then try again.",
          trial.name(), failure.get().getMessage());
    }
    return failure.map(Throwable::getMessage);
  }

  /** Login and authorization errors extend InvalidConfigurationException, hence the exact class. */
  private static boolean isOfPolicy(Throwable failure) {
    return failure instanceof PolicyViolationException
        || failure instanceof InvalidRequestException
        || failure.getClass() == InvalidConfigurationException.class;
  }

  /**
   * Brokers learn of a topic a moment after it is created, and a pipeline that starts before then
   * has to start again. The wait is short, as the topics may be deleted if their catalog change
   * loses a race.
   */
  private void awaitListed(List<String> created, Deadline deadline) {
    Deadline limit = deadline.atMost(LISTING_WAIT);
    while (!limit.hasPassed() && !listed(deadline).containsAll(created)) {
      Waits.beforeRetry(RECHECK, limit);
    }
  }

  private Set<String> listed(Deadline deadline) {
    return Waits.forKafka(admin.listTopics().names(), "list topics", deadline);
  }
}
