package dev.halite.topology.node;

import com.google.common.io.Closer;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.limits.Deadline;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.plan.backend.Backend;
import dev.halite.plan.rules.TableRules;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.topology.backups.Backups;
import dev.halite.topology.backups.Restores;
import dev.halite.topology.barriers.Barriers;
import dev.halite.topology.barriers.VisibilityWaiter;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.catalog.LostLogEnds;
import dev.halite.topology.changes.ChangePipelines;
import dev.halite.topology.changes.ChangeProgress;
import dev.halite.topology.cluster.ClusterDefinitions;
import dev.halite.topology.cluster.ClusterMembers;
import dev.halite.topology.cluster.ClusterPartitions;
import dev.halite.topology.cluster.IndexChanges;
import dev.halite.topology.cluster.LayoutChanges;
import dev.halite.topology.cluster.LayoutPhases;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Topics;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.rejects.OriginalRecords;
import dev.halite.topology.routing.LocalPartitions;
import dev.halite.topology.routing.NodeStatus;
import dev.halite.topology.routing.Peers;
import dev.halite.topology.routing.Router;
import dev.halite.topology.sources.SourcePipelines;
import dev.halite.topology.streams.AbandonedTransactions;
import dev.halite.topology.streams.GroupLease;
import dev.halite.topology.streams.Pipelines;
import dev.halite.topology.streams.StreamsSettings;
import dev.halite.topology.tasks.StorePipelines;
import dev.halite.topology.writes.KafkaWrites;
import dev.halite.topology.writes.Seals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One node of a cluster: it follows the catalog, runs its share of every pipeline, and is the
 * backend of statements.
 */
public final class Node implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofSeconds(60);
  private static final Duration CONNECT_LIMIT = Duration.ofSeconds(20);

  private final Closer closer;
  private final BackgroundJobs jobs;
  private final CatalogLog catalog;
  private final ClusterMembers members;
  private final URI self;
  private final Pipelines pipelines;
  private final LocalPartitions local;
  private final Router router;
  private final StoreResources resources;
  private final Backend backend;
  private final Backups backups;
  private final Restores restores;
  private volatile boolean closing;

  /** Returns once the catalog is read; partitions restore in the background. */
  public static Node start(
      NodeIdentity identity,
      Settings settings,
      Peers peers,
      RegistryClient registry,
      TableRules.Provider rules,
      Clock clock) {
    Closer closer = Closer.create();
    try {
      try {
        return new Node(identity, settings, peers, registry, rules, clock, closer);
      } catch (IOException | RuntimeException e) {
        closer.close();
        throw e;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Components that are registered with the closer are closed in reverse order. */
  private Node(
      NodeIdentity identity,
      Settings settings,
      Peers peers,
      RegistryClient registry,
      TableRules.Provider rules,
      Clock clock,
      Closer closer)
      throws IOException {
    this.closer = closer;
    Deadline deadline = Deadline.after(START_LIMIT);
    TopicNames names = new TopicNames(identity.cluster());
    self = identity.advertisedUrl();

    KafkaClients kafka = new KafkaClients(identity.bootstrapServers(), settings.kafka());
    closer.register(kafka::close);

    String kafkaId =
        Waits.forKafka(
            kafka.admin().describeCluster().clusterId(),
            "answer at " + identity.bootstrapServers(),
            deadline.atMost(CONNECT_LIMIT));
    Topics topics =
        new Topics(kafka.admin(), names, settings.find(Setting.REPLICATION_FACTOR), deadline);
    RecordLimits limits =
        new RecordLimits(topics.recordBytes(), settings.get(Setting.FAMILY_MAX_BYTES));
    StateFolder folder = new StateFolder(identity.dataDir().resolve("state"), clock);
    folder.claim("the cluster " + identity.cluster() + " on the Kafka cluster " + kafkaId);
    topics.createShared(deadline);
    StreamsSettings streams =
        new StreamsSettings(
            names, kafka.common(), settings, self, folder.path(), topics.replicationFactor());

    // Join before reading the catalog: a change then waits for this node, or is already logged.
    members = new ClusterMembers(kafka, streams);
    closer.register(members::close);
    members.join(deadline);
    catalog =
        new CatalogLog(
            kafka,
            names,
            topics,
            GroupLease.leaseWithin(streams.sessionTimeout()),
            settings.get(Setting.POOL_PARTITIONS),
            clock);
    closer.register(catalog::close);
    catalog.start(START_LIMIT);
    // A long catalog may have used up the limit.
    deadline = Deadline.after(START_LIMIT);
    folder.requireCatalogReaches(catalog.latest().version(), names.catalog());
    LostLogEnds lostEnds = new LostLogEnds(kafka.admin(), names, catalog);
    topics.correctSettings(catalog.latest(), deadline);

    resources =
        new StoreResources(
            settings.find(Setting.MEMORY_MAX_BYTES).orElseGet(StoreResources::defaultBytes));
    closer.register(resources::close);
    jobs = new BackgroundJobs();
    closer.register(jobs::close);
    pipelines = new Pipelines(streams, kafka.admin(), jobs);
    ChangeProgress publishers = new ChangeProgress(kafka, names, pipelines);
    closer.register(publishers::close);
    ChangePipelines changes =
        new ChangePipelines(kafka, names, topics, limits, catalog, registry, publishers);
    closer.register(changes::close);

    local = new LocalPartitions(pipelines, catalog, self);
    router = new Router(pipelines, local, catalog, peers, self);
    Barriers barriers = new Barriers(kafka, names);
    VisibilityWaiter visibility = new VisibilityWaiter(barriers, router, catalog);
    OriginalRecords originals = new OriginalRecords(kafka);
    closer.register(originals::close);
    SourcePipelines sources =
        new SourcePipelines(
            new SourcePipelines.Wiring(
                kafka,
                names,
                catalog,
                pipelines,
                router,
                visibility,
                originals,
                publishers,
                registry,
                jobs),
            settings,
            limits,
            folder.seenPositions(),
            clock);
    closer.register(sources::close);
    closer.register(pipelines::close);
    ClusterDefinitions definitions =
        new ClusterDefinitions(
            catalog,
            topics,
            lostEnds,
            members,
            router,
            visibility,
            streams,
            settings.get(Setting.POOL_PARTITIONS));
    Seals seals = new Seals(catalog);
    backend =
        new Backend(
            definitions,
            new ClusterPartitions(router, visibility, sources::awaitVisible, seals, clock),
            new KafkaWrites(
                kafka,
                names,
                router,
                visibility,
                seals,
                limits,
                settings.get(Setting.WRITE_BACKLOG_MAX)),
            sources.statements());

    backups = new Backups(catalog, router, visibility, sources.savedPositions(), clock);
    restores = new Restores(backend, sources.savedPositions());

    StorePipelines stores =
        new StorePipelines(
            kafka, names, catalog, lostEnds, barriers, originals, resources, limits, rules, clock);
    StoreGuard guard =
        new StoreGuard(
            new LogIntegrityCheck(kafka.admin(), names, catalog),
            lostEnds,
            topics,
            topics.tombstoneLife(deadline),
            pipelines,
            folder);
    ResourceCleaner cleaner = new ResourceCleaner(kafka.admin(), names, catalog, pipelines, folder);
    Runnable reconcile =
        jobs.repeat(
            "run the pipelines",
            Duration.ofSeconds(1),
            () -> {
              Catalog latest = catalog.latest();
              pipelines.reconcile(
                  Stream.of(
                          stores.neededBy(latest).stream().map(guard::guarded).toList(),
                          sources.neededBy(latest),
                          changes.neededBy(latest))
                      .flatMap(List::stream)
                      .toList());
            });
    catalog.onChange(reconcile);
    catalog.onChange(
        jobs.repeat(
            "note the catalog's version",
            Duration.ofSeconds(5),
            () -> folder.noteCatalog(catalog.latest().version())));
    sources.schedule(jobs, topics, reconcile);
    changes.schedule(jobs);
    catalog.onChange(
        jobs.repeat(
            "finish index changes",
            Duration.ofSeconds(1),
            new IndexChanges(catalog, visibility, jobs, clock)::resume));
    LayoutChanges layouts =
        new LayoutChanges(
            new LayoutPhases(kafka, names, definitions, visibility, sources, publishers),
            jobs,
            clock);
    catalog.onChange(
        repeatOnOneNode(
            "finish changes of layout", Duration.ofSeconds(1), layouts::isDue, layouts::resume));
    jobs.repeat("watch the groups", Duration.ofMillis(100), pipelines::sampleLeases);
    jobs.repeat(
        "abort abandoned transactions",
        Duration.ofMillis(250),
        new AbandonedTransactions(kafka.admin(), streams, pipelines)::abort);
    guard.schedule(jobs);
    cleaner.schedule(jobs);
  }

  public Backend backend() {
    return backend;
  }

  /**
   * Repeats a job, while it is due, on the first of the live nodes only. Two nodes may overlap
   * while that one changes, so the job must be safe to run twice. Running the returned action ends
   * the pause early.
   */
  @CanIgnoreReturnValue
  public Runnable repeatOnOneNode(
      String name, Duration pause, BooleanSupplier isDue, Runnable job) {
    return jobs.repeat(
        name,
        pause,
        () -> {
          if (isDue.getAsBoolean()
              && members.live(Deadline.after(CONNECT_LIMIT)).iterator().next().equals(self)) {
            job.run();
          }
        });
  }

  public Backups backups() {
    return backups;
  }

  public Restores restores() {
    return restores;
  }

  /** Whether this node has read the catalog and takes queries. */
  public boolean isReady() {
    return !closing && catalog.isCurrent();
  }

  /** Whether this node is ready, can answer for all that it owns, and has current standbys. */
  public boolean isCaughtUp() {
    return isReady() && local.isCaughtUp();
  }

  /** The live nodes, in the order of their URLs. */
  public List<NodeStatus> describeCluster(Deadline deadline) {
    return members.live(deadline).stream().map(node -> router.statusOf(node, deadline)).toList();
  }

  public List<PipelineStatus> readPipelines() {
    return PipelineStatus.ofAll(catalog.latest(), pipelines, self);
  }

  public StoreResources.Usage memory() {
    return resources.usage();
  }

  /**
   * Answers a call that another node sent through {@link Peers}. It may block for the call's time
   * limit, which {@code deadlines} turns into a deadline.
   */
  public byte[] answerPeer(byte[] request, Function<Duration, Deadline> deadlines) {
    return local.answerPeer(request, deadlines);
  }

  @Override
  public void close() {
    closing = true;
    try {
      closer.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
