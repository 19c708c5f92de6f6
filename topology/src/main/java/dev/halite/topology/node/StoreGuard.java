package dev.halite.topology.node;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.stores.partition.CorruptStoreException;
import dev.halite.topology.catalog.LostLogEnds;
import dev.halite.topology.kafka.AppliedOffset;
import dev.halite.topology.kafka.Jobs;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.Topics;
import dev.halite.topology.streams.PartitionTask;
import dev.halite.topology.streams.Pipeline;
import dev.halite.topology.streams.PipelineSpec;
import dev.halite.topology.streams.Pipelines;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stops a store that may be incomplete from answering: its log has lost records, or the store has
 * not followed the log for so long that compaction may have removed a tombstone unread.
 */
final class StoreGuard {
  private static final Logger LOG = LoggerFactory.getLogger(StoreGuard.class);
  private static final Duration LIMIT = Duration.ofSeconds(15);

  private final LogIntegrityCheck logs;
  private final LostLogEnds lostEnds;
  private final Topics topics;
  private final Duration tombstoneLife;
  private final Pipelines pipelines;
  private final StateFolder folder;

  /** Pipeline revisions that were just checked, so that one check serves all their stores. */
  private final Cache<PipelineId, String> justChecked =
      Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(1)).build();

  private Set<LogIntegrityCheck.Log> damagedBefore = Set.of();

  StoreGuard(
      LogIntegrityCheck logs,
      LostLogEnds lostEnds,
      Topics topics,
      Duration tombstoneLife,
      Pipelines pipelines,
      StateFolder folder) {
    this.logs = logs;
    this.lostEnds = lostEnds;
    this.topics = topics;
    this.tombstoneLife = tombstoneLife;
    this.pipelines = pipelines;
    this.folder = folder;
  }

  void schedule(Jobs jobs) {
    jobs.repeat("check the logs of stores", Duration.ofSeconds(5), this::checkLogs);
    jobs.repeat("check the age of stores", Duration.ofSeconds(5), this::checkAges);
    logs.catalog()
        .onChange(
            jobs.repeat(
                "rebuild the indexes of closed pools",
                Duration.ofSeconds(5),
                lostEnds::rebuildAbandoned));
  }

  /** Wraps a pipeline so that it fails instead of opening a store that may be incomplete. */
  PipelineSpec guarded(PipelineSpec spec) {
    return spec.withTasks(
        (partition, store) -> {
          if (!spec.revision().equals(justChecked.getIfPresent(spec.id()))) {
            requireWhole(spec);
            justChecked.put(spec.id(), spec.revision());
          }
          return requireLogsReach(spec.tasks().open(partition, store));
        });
  }

  /** Notes which stores follow their logs, and restarts any that has not done so for too long. */
  private void checkAges() throws IOException {
    for (Pipeline pipeline : pipelines.all()) {
      if (pipeline.spec().id().holdsData()) {
        String name = logs.names().application(pipeline.spec().id());
        try {
          requireUsable(pipeline.spec());
          if (pipeline.isRunning() && logs.catalog().isCurrent()) {
            folder.markFollowing(name);
          }
        } catch (CorruptStoreException tooOld) {
          pipeline.fail(tooOld);
        }
      }
    }
  }

  /** Stops each pool of tables whose log is damaged, and rebuilds the indexes of each such pool. */
  private void checkLogs() {
    if (!logs.catalog().isCurrent()) {
      return;
    }
    Deadline deadline = Deadline.after(LIMIT);
    List<LogIntegrityCheck.Log> all = logs.all();
    Map<LogIntegrityCheck.Log, LogIntegrityCheck.Damage> damaged = logs.damageAmong(all, deadline);
    damaged.forEach(
        (log, damage) -> {
          if (!log.pipeline().isGoneFrom(logs.catalog().latest())) {
            handle(log, damage, deadline);
          }
        });
    damagedBefore = damaged.keySet();
    lostEnds
        .lostAmong(
            all.stream()
                .filter(log -> !damaged.containsKey(log))
                .flatMap(log -> appliedHere(log).stream())
                .toList())
        .forEach(lostEnds::report);
  }

  private void handle(
      LogIntegrityCheck.Log log, LogIntegrityCheck.Damage damage, Deadline deadline) {
    boolean isMissing = damage == LogIntegrityCheck.Damage.MISSING;
    if (log.pipeline().kind() == PipelineId.Kind.TABLE) {
      pipelines.find(log.pipeline()).ifPresent(pipeline -> pipeline.fail(errorOf(log, damage)));
      if (!isMissing || damagedBefore.contains(log)) {
        lostEnds.close(log.pipeline().id(), deadline);
      }
      return;
    }
    // A table that writes to a missing partition stalls, and could adopt no new index.
    topics.ensureCompacted(log.topic(), log.shards(), deadline);
    if (!isMissing) {
      lostEnds.abandonIndexes(log.pipeline().id(), log.topic());
    }
  }

  private void requireWhole(PipelineSpec spec) {
    PipelineId id = spec.id();
    try {
      requireUsable(spec);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    List<LogIntegrityCheck.Log> own =
        logs.all().stream().filter(log -> log.pipeline().equals(id)).toList();
    logs.damageAmong(own, Deadline.after(LIMIT))
        .forEach(
            (log, damage) -> {
              throw errorOf(log, damage);
            });
  }

  /** Fails if the store is ahead of its log, before Kafka Streams sees that and wipes it. */
  private PartitionTask requireLogsReach(PartitionTask task) {
    try {
      List<AppliedOffset> lost = lostEnds.lostAmong(task.appliedOffsets());
      if (!lost.isEmpty()) {
        throw lostEnds.report(lost.get(0));
      }
      return task;
    } catch (RuntimeException e) {
      task.close();
      throw e;
    }
  }

  private List<AppliedOffset> appliedHere(LogIntegrityCheck.Log log) {
    Pipeline pipeline = pipelines.find(log.pipeline()).orElse(null);
    if (pipeline == null) {
      return List.of();
    }
    try {
      return pipeline.tasks(pipeline.partitions()).values().stream()
          .flatMap(task -> task.appliedOffsets().stream())
          .filter(applied -> applied.log().topic().equals(log.topic()))
          .toList();
    } catch (CorruptStoreException damaged) {
      pipeline.fail(damaged);
    } catch (HaliteException closed) {
      LOG.debug("A store of {} was closed while it was checked", log.topic(), closed);
    }
    return List.of();
  }

  private void requireUsable(PipelineSpec spec) throws IOException {
    folder.requireUsable(logs.names().application(spec.id()), spec.revision(), tombstoneLife);
  }

  private HaliteException errorOf(LogIntegrityCheck.Log log, LogIntegrityCheck.Damage damage) {
    String cause =
        switch (damage) {
          case MISSING -> "does not exist";
          case REPLACED -> "was deleted and made again";
          case TRIMMED -> "was trimmed";
        };
    String subject =
        logs.catalog()
            .latest()
            .findTable(log.pipeline().id())
            .map(table -> "Table " + table.name())
            .orElse("Its pool");
    return log.pipeline().kind() == PipelineId.Kind.TABLE
        ? ErrorCode.INTERNAL.error(
            "%s has lost rows, since the topic %s %s. Drop the table and load it again, or"
                + " restore a backup",
            subject, log.topic(), cause)
        : ErrorCode.INTERNAL.error(
            "The topic %s %s, so the index will be built again", log.topic(), cause);
  }
}
