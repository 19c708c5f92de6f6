package dev.halite.topology.streams;

import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.stores.partition.CorruptStoreException;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.Waits;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts and stops a node's pipelines, each independently, and restarts any that fails. */
public final class Pipelines implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Pipelines.class);
  private static final Duration RESTART_PAUSE = Duration.ofSeconds(2);

  private static final Duration LONGEST_STORE_PAUSE = Duration.ofSeconds(16);

  /** The latest of a pipeline's failures in a row, and the pause that follows it. */
  private record Failure(PipelineSpec spec, String message, Duration pause, Deadline retry) {}

  private final StreamsSettings settings;
  private final Admin admin;
  private final Executor background;
  private final Map<PipelineId, Pipeline> running = new ConcurrentHashMap<>();
  private final Map<PipelineId, CompletableFuture<Void>> stopping = new ConcurrentHashMap<>();
  private final Map<PipelineId, Failure> lastFailures = new ConcurrentHashMap<>();
  private volatile Set<PipelineId> needed = Set.of();
  private boolean closed;

  /** {@code background} must have a thread for every pipeline that is stopping. */
  public Pipelines(StreamsSettings settings, Admin admin, Executor background) {
    this.settings = settings;
    this.admin = admin;
    this.background = background;
  }

  public Optional<Pipeline> find(PipelineId id) {
    return Optional.ofNullable(running.get(id));
  }

  public Collection<Pipeline> all() {
    return List.copyOf(running.values());
  }

  /** Whether a pipeline may still be using its folder or its topics. */
  public boolean isInUse(PipelineId id) {
    return running.containsKey(id) || stopping.containsKey(id);
  }

  /** Whether this node has started a pipeline, with or without success. */
  public boolean hasTried(PipelineId id) {
    return isInUse(id) || lastFailures.containsKey(id);
  }

  public boolean areAllRunning() {
    return needed.stream().allMatch(this::isRunning);
  }

  /** Why a pipeline failed, until it runs again or another revision takes its place. */
  public Optional<String> lastFailure(PipelineId id) {
    return isRunning(id)
        ? Optional.empty()
        : Optional.ofNullable(lastFailures.get(id)).map(Failure::message);
  }

  /**
   * Starts and stops pipelines so that eventually exactly these run. It is called whenever they may
   * have changed, and every second.
   */
  public synchronized void reconcile(List<PipelineSpec> specs) {
    Map<PipelineId, PipelineSpec> wanted =
        specs.stream().collect(Collectors.toMap(PipelineSpec::id, spec -> spec));
    needed = wanted.keySet();
    running.forEach(
        (id, pipeline) -> {
          if (!isAmong(wanted, pipeline.spec()) || pipeline.failure().isPresent()) {
            stop(pipeline);
          } else if (pipeline.isRunning()) {
            lastFailures.remove(id);
          }
        });
    stopping.values().removeIf(CompletableFuture::isDone);
    lastFailures.values().removeIf(failure -> !isAmong(wanted, failure.spec()));
    for (PipelineSpec spec : specs) {
      Failure last = lastFailures.get(spec.id());
      if (!closed && !isInUse(spec.id()) && (last == null || last.retry().hasPassed())) {
        start(spec);
      }
    }
  }

  /** Called several times a second. It takes no lock, so a starting pipeline cannot delay it. */
  public void sampleLeases() {
    running.values().forEach(Pipeline::sampleLease);
  }

  @Override
  public synchronized void close() {
    closed = true;
    running.values().forEach(this::stop);
    stopping.values().forEach(CompletableFuture::join);
  }

  private boolean isRunning(PipelineId id) {
    return find(id).filter(Pipeline::isRunning).isPresent();
  }

  private static boolean isAmong(Map<PipelineId, PipelineSpec> wanted, PipelineSpec spec) {
    PipelineSpec sameId = wanted.get(spec.id());
    return sameId != null && sameId.revision().equals(spec.revision());
  }

  private void start(PipelineSpec spec) {
    try {
      Pipeline pipeline = new Pipeline(spec, settings);
      pipeline.start();
      running.put(spec.id(), pipeline);
    } catch (RuntimeException e) {
      stopping.put(spec.id(), CompletableFuture.runAsync(() -> recoverFrom(spec, e), background));
    }
  }

  private void stop(Pipeline pipeline) {
    PipelineId id = pipeline.spec().id();
    Optional<Throwable> failure = pipeline.failure();
    stopping.put(
        id,
        CompletableFuture.runAsync(
            () -> {
              pipeline.stop();
              failure.ifPresent(cause -> recoverFrom(pipeline.spec(), cause));
            },
            background));
    running.remove(id);
  }

  private void recoverFrom(PipelineSpec spec, Throwable failure) {
    String name = settings.names().application(spec.id());
    String message = String.valueOf(Throwables.getRootCause(failure).getMessage());
    // Back off a store's retries: each attempt briefly takes partitions from healthy nodes.
    Failure last = lastFailures.get(spec.id());
    Duration pause =
        last == null || !spec.id().holdsData()
            ? RESTART_PAUSE
            : Comparators.min(last.pause().multipliedBy(2), LONGEST_STORE_PAUSE);
    lastFailures.put(spec.id(), new Failure(spec, message, pause, Deadline.after(pause)));
    LOG.error("{} failed, and will be started again", name, failure);
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof CorruptStoreException corrupt) {
        try {
          MoreFiles.deleteRecursively(corrupt.folder(), RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
          LOG.error(
              "Could not delete the damaged store {}. Stop the node and delete it.",
              corrupt.folder(),
              e);
        }
      }
    }
    leave(spec);
  }

  /**
   * Removes this node from the group. A failed thread would otherwise get its old assignment back
   * without a rebalance, and fail for ever if that assignment is an error.
   */
  private void leave(PipelineSpec spec) {
    String group = settings.names().application(spec.id());
    try {
      Waits.forKafka(
          admin
              .removeMembersFromConsumerGroup(
                  group, new RemoveMembersFromConsumerGroupOptions(settings.members(spec)))
              .all(),
          "remove this node from the group " + group,
          Deadline.after(settings.sessionTimeout()));
    } catch (HaliteException e) {
      LOG.debug("This node may have left {} already", group, e);
    }
  }
}
