package dev.halite.topology.sources;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.SourceMoves.Place;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.config.sources.Source;
import dev.halite.plan.backend.Sources;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.registry.BackgroundLookups;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.serdes.schemas.RegistryPayloads;
import dev.halite.topology.barriers.VisibilityWaiter;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.changes.ChangeProgress;
import dev.halite.topology.kafka.BatchedCalls;
import dev.halite.topology.kafka.Jobs;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Topics;
import dev.halite.topology.rejects.OriginalRecords;
import dev.halite.topology.rejects.RejectLogs;
import dev.halite.topology.routing.Router;
import dev.halite.topology.streams.PipelineSpec;
import dev.halite.topology.streams.Pipelines;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A node's sources: the pipelines to run for them, and their periodic checks. */
public final class SourcePipelines implements AutoCloseable {

  private static final Duration TRIM_LIMIT = Duration.ofMinutes(5);

  private final SourceServices services;
  private final SeenPositions seen;
  private final TopicWatch watch;
  private final ReaderStarts starts;
  private final Pipelines pipelines;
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
    Function<String, RegistryPayloads> registered =
        RegistryPayloads.byTopic(node.registry(), clock);
    BackgroundLookups lookups = new BackgroundLookups(node.jobs());
    pipelines = node.pipelines();
    services =
        new SourceServices(
            node.kafka(),
            node.names(),
            node.catalog(),
            topics,
            positions,
            registered::apply,
            topic -> registered.apply(topic).withoutWaiting(lookups),
            new BatchedCalls<>(
                node.jobs(), partitions -> topics.measure(partitions, clock.millis())),
            new SourceWindows(
                node.catalog(),
                node.visibility(),
                node.jobs(),
                settings.get(Setting.COMMIT_INTERVAL)),
            new RejectLogs(node.kafka(), node.names()),
            settings,
            limits,
            clock);
    watch = new TopicWatch(topics);
    TableBroadcasts broadcasts = new TableBroadcasts(services, node.visibility());
    SourceChanges changes = new SourceChanges(services, broadcasts, node.jobs());
    starts = new ReaderStarts(services, changes, node.jobs());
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
    services
        .catalog()
        .onChange(
            jobs.repeat(
                "check the sources' topics",
                Duration.ofMillis(200),
                () -> {
                  if (watchTopics()) {
                    reconcile.run();
                  }
                }));
    jobs.repeat("share the pools' windows", Duration.ofMillis(200), services.windows()::tick);
    jobs.repeat("check what tables have refused", Duration.ofSeconds(1), this::guard);
    jobs.repeat("trim rejects", Duration.ofHours(1), this::trimRejects);
    jobs.repeat(
        "remove the rejects of dropped tables",
        Duration.ofSeconds(5),
        new RejectSweeper(services)::sweepDropped);
    jobs.repeat("keep the sources' positions", Duration.ofSeconds(1), this::guardPositions);
    jobs.repeat(
        "check the positions' topic", Duration.ofSeconds(5), () -> checkPositionsTopic(topics));
  }

  public Sources statements() {
    return statements;
  }

  /**
   * Moves the kept rejects of a table to the dead-letter topic of its successor, if that lies in
   * another pool. Call it once nothing writes to the old table, and before its topics go. After a
   * failure, call it again: no reject is moved twice.
   *
   * @param to the table in the catalog that has the sources now
   */
  public void moveRejects(Table from, Table to, Deadline deadline) {
    rejects.move(from, to, deadline);
  }

  public SavedPositions savedPositions() {
    return new SavedPositions(services.positions(), services.topics(), services.lostPositions());
  }

  /** Describes the sources' topics again, and returns whether that changes {@link #neededBy}. */
  private boolean watchTopics() {
    Catalog catalog = services.catalog().latest();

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
    services.positions().forgetDropped(services.catalog().latest());
    services.windows().forgetDropped(services.catalog().latest());
    services.lostPositions().check();
  }

  /** Replaces the positions' topic, or that of a pool's shards, if it was deleted. */
  private void checkPositionsTopic(Topics topics) {
    Deadline deadline = Deadline.after(ReaderStarts.LIMIT);
    topics.ensurePositions(deadline);
    services.positions().checkTopic(deadline);
    Set<Long> pools = new HashSet<>();
    for (Table table : services.catalog().latest().runningTables()) {
      long pool = table.poolOf(table.id());
      if (table.isPooled()
          && pools.add(pool)
          && pipelines.lastFailure(new PipelineId(PipelineId.Kind.SOURCE, pool)).isPresent()) {
        topics.ensureShards(table, deadline);
      }
    }
  }

  /** Trims rejects that have been replayed or discarded, or have expired. */
  private void trimRejects() {
    for (Table table : services.catalog().latest().tables()) {
      rejects.trim(table, Deadline.after(TRIM_LIMIT));
    }
    new RejectSweeper(services).sweepExpired();
  }

  /**
   * Returns once the table's rows show all that is now in its sources' topics and its write path.
   * Otherwise it throws, and says why.
   */
  public void awaitVisible(Table table, Deadline deadline) {
    visibility.await(table, true, deadline);
  }

  /**
   * The applications to run: one for each pool that has sources, and one for each other source that
   * is not paused and whose topic exists.
   */
  public List<PipelineSpec> neededBy(Catalog catalog) {
    Map<Place, PipelineSpec> specs = new LinkedHashMap<>();
    for (Table table : catalog.runningTables()) {
      for (Source source : table.sources()) {
        Place place = Place.of(table, source);
        UserTopic topic = watch.existing().get(source.options().topic());
        if (place.isShared()) {
          specs.computeIfAbsent(place, this::specOf);
        } else if (topic != null && source.pauseReason() == null) {
          specs.put(place, specOf(place, source, topic, catalog));
        }
      }
    }
    return List.copyOf(specs.values());
  }

  private PipelineSpec specOf(Place pool) {
    Map<Integer, SourceShard> shards = new ConcurrentHashMap<>();
    String topic = services.names().shards(pool.pool());
    return new PipelineSpec(
        PipelineId.of(pool),
        topic,
        pool.shards(),
        PipelineSpec.Log.NONE,
        "",
        (shard, folder) ->
            new SourceTask<>(
                shard,
                shards,
                context -> new SourceShard(pool, shard, context, services, watch, starts)),
        setup -> new PoolConsumer(setup, topic, shards, services));
  }

  /** The revision includes the topic's id and partition count, so a change causes a restart. */
  private PipelineSpec specOf(Place place, Source source, UserTopic topic, Catalog catalog) {
    Map<Integer, PartitionReader> readers = new ConcurrentHashMap<>();
    TopicIdCheck idCheck = new TopicIdCheck(services.topics(), topic);
    long lastMove = catalog.logs().moves().lastMoveOf(source.id());
    return new PipelineSpec(
        PipelineId.of(place),
        topic.name(),
        topic.partitionCount(),
        PipelineSpec.Log.NONE,
        topic + " " + lastMove,
        (partition, folder) ->
            new SourceTask<>(
                partition,
                readers,
                context ->
                    starts.alone(
                        new SourcePartition(source.id(), lastMove, topic, partition),
                        source,
                        place,
                        idCheck,
                        context)),
        setup -> new SourceConsumer(setup, readers));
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
