package dev.halite.topology.tasks;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.stores.partition.RecordMark;
import dev.halite.stores.partition.TableStore;
import dev.halite.topology.barriers.Barriers;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.catalog.LostLogEnds;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.AppliedOffset;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.rejects.OriginalRecords;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import dev.halite.topology.requests.SentEntries;
import dev.halite.topology.streams.TaskContext;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a table. Before each record the task adopts the node's newest definition of the
 * table, so a change needs no restart. The store keeps that definition, so a node whose catalog
 * lags never uses an older one.
 */
final class TableTask extends StoreTask<TableStore> {
  private static final Duration KAFKA_WAIT = Duration.ofSeconds(5);

  private final CatalogLog catalog;
  private final KafkaClients kafka;
  private final TopicNames names;
  private final Barriers barriers;
  private final OriginalRecords originals;
  private final AtomicLong barrierSentForVersion = new AtomicLong(-1);

  /** The latest definition that the store was seen to have committed. It never goes back. */
  private final AtomicLong adoptedVersion = new AtomicLong(-1);

  private final RecordLimits limits;

  /** The version of the pool's last RESUME, or 0. The pipeline restarts when it changes. */
  private final long resumedAt;

  private volatile long changelogOffset;
  private volatile Table table;
  private long seenCatalogVersion = -1;

  /** The version of the store's definition when the task last became the owner. */
  private volatile long activatedVersion = -1;

  /** The highest version that the catalog's whole log was seen not to reach. */
  private long lostVersion = -1;

  /** Whether the open transaction has appended to the changelog. */
  private boolean hasLogged;

  private @Nullable Owner owner;

  /** Null while another task may own the partition. */
  private volatile @Nullable EntryLedger ledger;

  private record Owner(TaskContext context, TableEffects effects) {}

  TableTask(
      TableStore store,
      Table table,
      int partition,
      CatalogLog catalog,
      KafkaClients kafka,
      TopicNames names,
      Barriers barriers,
      OriginalRecords originals,
      RecordLimits limits,
      LostLogEnds lostEnds,
      long resumedAt) {
    super(store, partition, MaintenanceRate.ofTable(table.partitions()), lostEnds);
    this.table = table;
    this.catalog = catalog;
    this.kafka = kafka;
    this.names = names;
    this.barriers = barriers;
    this.originals = originals;
    this.limits = limits;

    this.resumedAt = resumedAt;
    this.changelogOffset = store.durableOffset().orElse(-1);
  }

  @Override
  public List<AppliedOffset> appliedOffsets() {
    return List.of(changelogAt(changelogOffset), mutationsAt(visibleOffset()));
  }

  @Override
  public void restore(long offset, byte[] key, byte @Nullable [] value) {
    store.restore(offset, key, value);
    changelogOffset = Math.max(changelogOffset, offset);
  }

  @Override
  public void activate(TaskContext context) {
    boolean resuming = isResuming();
    // In a shared pool, the shard makes this check.
    if (!resuming && !table.isPooled()) {
      requireWholeChangelog();
    }
    // The store's definition may name an index whose topic only a newer catalog knows.
    activatedVersion = store.progress().tableVersion();
    catchUpWith(activatedVersion);
    owner =
        new Owner(
            context,
            new TableEffects(
                context,
                names,
                () -> table,
                partition,
                () -> changelogOffset,
                originals,
                limits,
                catalog));
    ledger = owner.effects().ledger();
    barrierSentForVersion.set(-1);
    ownership.gain(context.lease(), !resuming);
    if (resuming) {
      var unused = ownership.isCurrent();
    }
    // Streams commits only after a record or a punctuation, so no work may start here.
    context.schedule(Duration.ofMillis(1), () -> runMaintenance(context));
  }

  @Override
  public void deactivate() {
    super.deactivate();
    ledger = null;
  }

  @Override
  public void process(ConsumerRecord<byte[], byte[]> record) {
    Owner owning = requireNonNull(owner);
    MutationBatch batch = MutationCodec.decode(requireNonNull(record.value()));
    catchUpWith(batch.tableVersion());
    boolean changed = adoptLatest();
    RecordMark mark =
        new RecordMark(record.timestamp(), record.leaderEpoch().orElse(-1), batch.tableVersion());
    if (store.rewindFor(record.offset(), mark, resumedAt) && !isResuming()) {
      throw lostEnds.report(mutationsAt(visibleOffset()));
    }
    noteProcessed(record);
    boolean hadDeferred = store.hasDeferredRows();
    store.apply(record.offset(), batch, owning.effects());
    if (changed || startsScan(batch) || (!hadDeferred && store.hasDeferredRows())) {
      runMaintenance(owning.context());
    }
    if (store.needsCommit()
        || (batch.request() == null ? batch.mutations().isEmpty() : batch.request().awaited())) {
      owning.context().commitSoon();
    }
  }

  @Override
  public void beforeCommit(TaskContext context) {
    if (owner != null) {
      owner.effects().flush();
    }
    store.drainLog(
        (key, value) -> {
          hasLogged = true;
          context.log(key, value);
        });
  }

  @Override
  public void committed(long logOffset) {
    if (hasLogged && logOffset >= 0 && logOffset < changelogOffset) {
      // The new records got offsets that were used before, so the changelog has lost its end.
      throw lostEnds.report(changelogAt(changelogOffset));
    } else if (logOffset >= 0) {
      hasLogged = false;
      changelogOffset = Math.max(changelogOffset, logOffset);
      if (owner != null) {
        owner.effects().ledger().commit();
      }
      store.commit(logOffset);
      progress.raise();
    }
  }

  @Override
  public PartitionResponse answer(PartitionRequest request, Deadline deadline) {
    requireDefinitionInCatalog();
    if (request instanceof PartitionRequest.Adopt adopt) {
      awaitVersion(adopt.tableVersion(), deadline);
      return new PartitionResponse.TableProgress(store.progress());
    } else if (request instanceof PartitionRequest.Qualifiers qualifiers) {
      return new PartitionResponse.Counts(store.qualifiers(qualifiers.familyId(), deadline));
    } else if (request instanceof PartitionRequest.Copy copy) {
      return new PartitionResponse.Copied(store.copyFrom(copy.from()));
    } else if (request instanceof PartitionRequest.CopyNotes copy) {
      return new PartitionResponse.Copied(store.copyNotesFrom(copy.from(), copy.since()));
    } else if (request instanceof PartitionRequest.Outcome wanted) {
      return outcomeOf(wanted, deadline);
    } else if (request instanceof PartitionRequest.Query query) {
      awaitVersion(query.table().version(), deadline);
    }
    return super.answer(request, deadline);
  }

  private PartitionResponse outcomeOf(PartitionRequest.Outcome wanted, Deadline deadline) {
    long offset = requireNonNull(wanted.offsets().get(partition));
    await(() -> visibleOffset() >= offset, deadline);
    EntryLedger current = ledger;
    return new PartitionResponse.Applied(
        store.outcomeOf(wanted.requestId()).orElse(null),
        current == null ? SentEntries.UNKNOWN : current.since(wanted.visible().get(partition)));
  }

  @Override
  CompletableFuture<RecordMetadata> sendBarrier() {
    return barriers.toTable(table, partition);
  }

  @Override
  long visibleOffset() {
    return isResuming() ? -1 : store.progress().mutationOffset();
  }

  @Override
  boolean maintain(Deadline deadline) {
    adoptLatest();
    Owner owning = requireNonNull(owner);
    boolean more = store.maintain(owning.effects(), deadline);
    if (store.needsCommit()) {
      owning.context().commitSoon();
    }
    return more;
  }

  @Override
  boolean expiresOften() {
    return table.hasCellTtl() || table.options().ttlMillis() != null;
  }

  /**
   * Whether the store has yet to apply a record that was written after the last RESUME. Until then
   * its offset may be that of a record that Kafka lost.
   */
  private boolean isResuming() {
    return resumedAt > 0 && !store.hasRecordSince(resumedAt);
  }

  private AppliedOffset changelogAt(long offset) {
    return appliedOf(names.changelog(PipelineId.of(table)), offset);
  }

  private AppliedOffset mutationsAt(long offset) {
    return appliedOf(names.mutations(table), offset);
  }

  private AppliedOffset appliedOf(String topic, long offset) {
    return new AppliedOffset(
        PipelineId.of(table),
        resumedAt,
        new TopicPartition(topic, Address.of(table).shardOf(partition)),
        offset);
  }

  /** Whether a batch may start a scan, which an idle task would notice only seconds later. */
  private static boolean startsScan(MutationBatch batch) {
    for (Mutation mutation : batch.mutations()) {
      if (mutation instanceof SourceMutation.Broadcast) {
        return true;
      }
    }
    return false;
  }

  /**
   * Mutations are trimmed only once the changelog has them, so a store that is behind the trim has
   * lost rows.
   */
  private void requireWholeChangelog() {
    if (kafka.startOffset(
            new TopicPartition(names.mutations(table), partition), Deadline.after(KAFKA_WAIT))
        > visibleOffset() + 1) {
      throw ErrorCode.INTERNAL.error(
          "Partition %d of table %s has lost rows, since the topic %s or %s was truncated or"
              + " deleted. Drop the table and load it again",
          partition, table.name(), names.changelog(PipelineId.of(table)), names.mutations(table));
    }
  }

  /**
   * Reads the catalog up to a version, or to its end if Kafka has lost that version. Waiting for a
   * lost one would stop the table's whole pool.
   */
  private void catchUpWith(long version) {
    if (version > catalog.latest().version()
        && version > lostVersion
        && catalog.catchUp(Deadline.after(KAFKA_WAIT)).version() < version) {
      lostVersion = version;
    }
  }

  /** A store that has a later definition than the catalog would ignore the catalog's changes. */
  private void requireDefinitionInCatalog() {
    if (activatedVersion > table.version()
        && catalog
            .latest()
            .findTable(table.id())
            .filter(known -> known.version() < activatedVersion)
            .isPresent()) {
      throw ErrorCode.INTERNAL.error(
          "Table %s has stopped, since the topic %s has lost the latest change of its definition."
              + " Bring the records back, or drop the table and load it again.",
          table.name(), names.catalog());
    }
  }

  /** Gives the store the newest definition, and returns whether the definition may have changed. */
  private boolean adoptLatest() {
    Catalog latest = catalog.latest();
    if (latest.version() == seenCatalogVersion) {
      return false;
    }
    Table next = latest.findTable(table.id()).orElse(table);
    boolean changed = seenCatalogVersion < 0 || next.version() > table.version();
    seenCatalogVersion = latest.version();
    table = next;
    store.adopt(next);
    return changed;
  }

  /**
   * Waits until the store has committed a definition. An idle task adopts one only with its next
   * record, so the first waiter sends a barrier.
   */
  private void awaitVersion(long version, Deadline deadline) {
    BooleanSupplier adopted =
        () ->
            adoptedVersion.get() >= version
                || adoptedVersion.accumulateAndGet(store.progress().tableVersion(), Math::max)
                    >= version;
    if (adopted.getAsBoolean()) {
      return;
    }
    Table wanted =
        catalog
            .await(read -> read.version() >= version, deadline)
            .findTable(table.id())
            .orElse(table);
    if (barrierSentForVersion.getAndAccumulate(version, Math::max) < version) {
      var unused = barriers.toTable(wanted, partition);
    }
    await(adopted, deadline);
  }
}
