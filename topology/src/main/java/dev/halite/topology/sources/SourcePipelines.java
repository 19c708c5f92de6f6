package dev.halite.topology.sources;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.config.settings.Settings;
import dev.halite.config.sources.Source;
import dev.halite.plan.backend.Sources;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.serdes.schemas.RegistryPayloads;
import dev.halite.topology.barriers.VisibilityWaiter;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.changes.ChangeProgress;
import dev.halite.topology.kafka.Jobs;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Topics;
import dev.halite.topology.rejects.OriginalRecords;
import dev.halite.topology.routing.Router;
import dev.halite.topology.streams.PipelineSpec;
import dev.halite.topology.streams.Pipelines;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** A node's sources: the pipelines to run for them, and their periodic checks. */
public final class SourcePipelines implements AutoCloseable {
  /** Exceeds the time for which a dead node's open transaction can block the position log. */
  private static final Duration TAKEOVER_LIMIT = Duration.ofSeconds(60);

  private static final Duration TRIM_LIMIT = Duration.ofMinutes(5);

  private final SourceServices services;
  private final SeenPositions seen;
  private final TopicWatch watch;
  private final SourceChanges changes;
  private final SourceRejects rejects;
  private final SourceVisibility visibility;
  private final SourceGuard guard;
  private final Sources statements;

  /** What sources need of the rest of their node. */
  public record Wiring(
      KafkaClients kafka,
      TopicNames names,
      CatalogLog catalog,
      Pipelines pipelines,
      Router router,
      VisibilityWaiter visibility,
      OriginalRecords originals,
      ChangeProgress publishers,
      RegistryClient registry,
      Jobs jobs) {}

  /**
   * Starts to follow the positions' topic, which must exist.
   *
   * @param seenFile the file of {@link SeenPositions}
   */
  public SourcePipelines(
      Wiring node, Settings settings, RecordLimits limits, Path seenFile, Clock clock)
      throws IOException {
    seen = new SeenPositions(seenFile);
    UserTopics topics = new UserTopics(node.kafka().admin());
    PositionLog positions = new PositionLog(node.kafka(), node.names().sourcePositions(), seen);
    services =
        new SourceServices(
            node.kafka(),
            node.names(),
            node.catalog(),
            topics,
            positions,
            RegistryPayloads.byTopic(node.registry(), clock),
            settings,
            limits,
            clock);
    watch = new TopicWatch(topics);
    TableBroadcasts broadcasts = new TableBroadcasts(services, node.visibility());
    changes = new SourceChanges(services, broadcasts, node.jobs());
    rejects = new SourceRejects(services, changes, node.originals());
    SourceProgress progress =
        new SourceProgress(node.catalog(), positions, topics, node.pipelines());
    visibility = new SourceVisibility(services, progress, broadcasts, rejects, changes);
    guard = new SourceGuard(visibility, node.pipelines(), node.jobs());
    statements =
        new ClusterSources(services, visibility, node.router(), node.publishers(), node.registry());
    positions.start();
  }

  /** Starts the periodic checks. {@code reconcile} is run when {@link #neededBy} has changed. */
  public void schedule(Jobs jobs, Topics topics, Runnable reconcile) {
    jobs.repeat(
        "check the sources' topics",
        Duration.ofMillis(200),
        () -> {
          if (watchTopics()) {
            reconcile.run();
          }
        });
    jobs.repeat("check what tables have refused", Duration.ofSeconds(1), this::guard);
    jobs.repeat("trim rejects", Duration.ofHours(1), this::trimRejects);
    jobs.repeat("keep the sources' positions", Duration.ofSeconds(1), this::guardPositions);
    jobs.repeat(
        "check the positions' topic", Duration.ofSeconds(5), () -> checkPositionsTopic(topics));
  }

  public Sources statements() {
    return statements;
  }

  public SavedPositions savedPositions() {
    return new SavedPositions(services.positions(), services.topics(), services.lostPositions());
  }

  /** Describes the sources' topics again, and returns whether that changes {@link #neededBy}. */
  private boolean watchTopics() {
    Catalog catalog = services.catalog().latest();
    services.positions().forgetDropped(catalog);
    return watch.refresh(
        catalog.tables().stream()
            .flatMap(table -> table.sources().stream())
            .map(source -> source.options().topic())
            .collect(Collectors.toSet()));
  }

  /** Pauses sources whose records their tables have refused, or cannot apply. */
  private void guard() {
    guard.check(services.catalog().latest());
  }

  /** Pauses the sources that have lost a position. */
  private void guardPositions() throws IOException {
    seen.save();
    services.lostPositions().check();
  }

  /** Replaces the positions' topic if it was deleted, and follows the new one. */
  private void checkPositionsTopic(Topics topics) {
    Deadline deadline = Deadline.after(TAKEOVER_LIMIT);
    topics.ensurePositions(deadline);
    services.positions().checkTopic(deadline);
  }

  /** Trims rejects that have been replayed or discarded, or have expired. */
  private void trimRejects() {
    for (Table table : services.catalog().latest().tables()) {
      rejects.trim(table, Deadline.after(TRIM_LIMIT));
    }
  }

  /**
   * Returns once the table's rows show all that is now in its sources' topics and its write path.
   * Otherwise it throws, and says why.
   */
  public void awaitVisible(Table table, Deadline deadline) {
    visibility.await(table, true, deadline);
  }

  /** The applications to run: one for each source that is not paused and whose topic exists. */
  public List<PipelineSpec> neededBy(Catalog catalog) {
    List<PipelineSpec> specs = new ArrayList<>();
    for (Table table : catalog.runningTables()) {
      for (Source source : table.sources()) {
        watch
            .find(source.options().topic())
            .filter(topic -> source.pauseReason() == null)
            .ifPresent(topic -> specs.add(specOf(table.id(), source, topic)));
      }
    }
    return specs;
  }

  /** The revision includes the topic's id and partition count, so a change causes a restart. */
  private PipelineSpec specOf(long tableId, Source source, UserTopic topic) {
    Map<Integer, FetchControl> controls = new ConcurrentHashMap<>();
    TopicIdCheck idCheck = new TopicIdCheck(services.topics(), topic);
    return new PipelineSpec(
        PipelineId.of(source),
        topic.name(),
        topic.partitionCount(),
        PipelineSpec.Log.NONE,
        topic.toString(),
        (partition, folder) ->
            new SourceTask(
                partition,
                controls,
                context -> {
                  Deadline deadline = Deadline.after(TAKEOVER_LIMIT);
                  services.lostPositions().requireAll(tableId, source, deadline);
                  return new PartitionReader(
                      tableId, source, idCheck, partition, context, services, changes, deadline);
                }),
        setup -> new SourceConsumer(setup, controls));
  }

  /** Must be called after the sources' pipelines have stopped. */
  @Override
  public void close() {
    services.positions().close();
    try {
      seen.save();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
