package dev.halite.topology.sources;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.BlockingRecord;
import dev.halite.config.sources.Source;
import dev.halite.plan.backend.Sources;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.rejects.OriginalRecords;
import dev.halite.topology.rejects.RejectLog;
import dev.halite.topology.rejects.RejectLog.Entry;
import dev.halite.topology.rejects.StoredReject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Lists, replays, discards and trims the rejects of tables. */
record SourceRejects(SourceServices services, SourceChanges changes, OriginalRecords originals) {
  /** How long a reject is kept if it has no source that could replay it. */
  static final Duration OWNERLESS_LIFE = Duration.ofDays(30);

  List<Sources.Reject> newest(Table table, int limit, Deadline deadline) {
    try (RejectLog log = open(table, deadline)) {
      if (log.start() < log.end()) {
        services.positions().catchUp(deadline);
      }
      return log.newest(limit, entry -> isKept(table, entry));
    }
  }

  /**
   * Returns the first refused record that keeps a source paused. The caller must have caught up
   * with the position log.
   */
  Optional<BlockingRecord> firstHeld(Table table, Source source, Deadline deadline) {
    try (RejectLog log = open(table, deadline)) {
      return firstHeld(
              log, table, source, services.positions().accountOf(table, source).floorsIn(table))
          .map(entry -> entry.reject().shown())
          .map(
              shown ->
                  new BlockingRecord(
                      BlockingRecord.Kind.REFUSED,
                      "",
                      shown.partition(),
                      shown.offset(),
                      shown.reason()));
    }
  }

  /** Replays all of a source's rejects, or only those that keep it paused. */
  void replay(Table table, Source source, boolean onlyHeld, Deadline deadline) {
    change(
        table,
        source,
        deadline,
        (log, transaction) -> {
          RejectReplay replay =
              new RejectReplay(table, source, services, changes, originals, transaction, deadline);
          forEachOf(
              log,
              table,
              source,
              transaction.floors().floor(),
              entry -> replay.take(entry, !onlyHeld || transaction.floors().isHeldBy(entry)));
          transaction.passedAllBelow(log.end());
          replay.commit();
        });
  }

  void discard(Table table, Source source, Deadline deadline) {
    change(
        table,
        source,
        deadline,
        (log, transaction) -> {
          forEachOf(
              log,
              table,
              source,
              transaction.floors().floor(),
              entry -> {
                transaction.passed(entry, null);
                if (transaction.isDue()) {
                  transaction.commit();
                }
              });
          transaction.passedAllBelow(log.end());
        });
  }

  /** As {@link SourcePipelines#moveRejects}. */
  void move(Table from, Table to, Deadline deadline) {
    if (!PipelineId.of(from).equals(PipelineId.of(to))) {
      to.sources().forEach(source -> move(from, to, source, deadline));
      move(from, to, null, deadline);
      services.positions().catchUp(deadline);
    }
  }

  /** Each transaction appends rejects to the new topic and clears them in the old one. */
  private void move(Table from, Table to, @Nullable Source source, Deadline deadline) {
    try (RejectTransaction transaction = new RejectTransaction(from, source, services, deadline)) {
      transaction
          .log()
          .forEach(
              transaction.floors().floor(),
              entry -> {
                if (source != null
                    ? belongs(entry, to, source)
                    : entry.reject().sourceIn(to).isEmpty()) {
                  StoredReject moved =
                      entry
                          .reject()
                          .moved(
                              source == null ? 0 : source.lineage().id(),
                              transaction.floors().isHeldBy(entry));
                  if (source != null || isYoung(entry)) {
                    transaction.send(moved.toRecord(services.names(), to));
                  }
                  transaction.passed(entry, moved);
                }
                if (transaction.isDue()) {
                  transaction.commit();
                }
              });
      transaction.commit();
    } catch (KafkaException failure) {
      throw ErrorCode.UNAVAILABLE.error(
          "Kafka failed while the rejects of table %s were moved: %s Try again.",
          to.name(), failure.getMessage());
    }
  }

  /** Makes the first record that keeps a source paused an ordinary reject, or all of them. */
  void release(Table table, Source source, boolean all, Deadline deadline) {
    change(
        table,
        source,
        deadline,
        (log, transaction) -> {
          RejectAccount.Floors account = transaction.floors();
          if (all) {
            forEachOf(
                log,
                table,
                source,
                account.heldFrom(),
                entry -> {
                  if (account.isHeldBy(entry)) {
                    transaction.release(entry);
                  }
                });
          } else {
            firstHeld(log, table, source, account).ifPresent(transaction::release);
          }
        });
  }

  /**
   * Frees the start of a table's own dead-letter topic, up to the first record that is still a
   * reject. In a pool's topic, whatever clears a reject writes its tombstone.
   */
  void trim(Table table, Deadline deadline) {
    if (table.isPooled()) {
      return;
    }
    try (RejectLog log = open(table, deadline)) {
      long first = log.find(0, entry -> isKept(table, entry)).map(Entry::offset).orElse(log.end());
      if (first > log.start()) {
        TopicPartition partition = new TopicPartition(services.names().rejects(table), 0);
        Waits.forKafka(
            services
                .kafka()
                .admin()
                .deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(first)))
                .all(),
            "trim " + partition.topic(),
            deadline);
      }
    }
  }

  private void change(
      Table table,
      Source source,
      Deadline deadline,
      BiConsumer<RejectLog, RejectTransaction> work) {
    try (RejectTransaction transaction = new RejectTransaction(table, source, services, deadline)) {
      work.accept(transaction.log(), transaction);
      transaction.commit();
    } catch (KafkaException | HaliteException failure) {
      boolean timedOut =
          failure instanceof HaliteException known && known.code() == ErrorCode.TIMEOUT;
      if (failure instanceof HaliteException known && known.code() == ErrorCode.NOT_FOUND) {
        throw known;
      }
      throw (timedOut ? ErrorCode.TIMEOUT : ErrorCode.UNAVAILABLE)
          .error(
              "The rejects of source %s were handled only in part: %s Run the statement again; it"
                  + " goes on from there, and applies nothing twice.",
              source.name(), failure.getMessage());
    }
    services.positions().catchUp(deadline);
  }

  private boolean isKept(Table table, Entry entry) {
    return entry
        .reject()
        .sourceIn(table)
        .map(source -> services.positions().accountOf(table, source).floorsIn(table).keeps(entry))
        .orElseGet(() -> isYoung(entry));
  }

  private boolean isYoung(Entry entry) {
    return entry.writtenAt() > services.clock().millis() - OWNERLESS_LIFE.toMillis();
  }

  private static Optional<Entry> firstHeld(
      RejectLog log, Table table, Source source, RejectAccount.Floors account) {
    return log.find(
        account.heldFrom(), entry -> account.isHeldBy(entry) && belongs(entry, table, source));
  }

  private static void forEachOf(
      RejectLog log, Table table, Source source, long from, Consumer<Entry> visitor) {
    log.forEach(
        from,
        entry -> {
          if (belongs(entry, table, source)) {
            visitor.accept(entry);
          }
        });
  }

  private static boolean belongs(Entry entry, Table table, Source source) {
    return entry
        .reject()
        .sourceIn(table)
        .filter(owner -> owner.lineage().id() == source.lineage().id())
        .isPresent();
  }

  private RejectLog open(Table table, Deadline deadline) {
    return services.rejects().open(table, deadline);
  }
}
