package dev.halite.stores.rows;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.SliceSize;
import dev.halite.plan.rules.TableRules;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.stores.cells.RowSchema;
import dev.halite.stores.layout.CopyLedger;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.layout.PartitionDefinition;
import dev.halite.stores.layout.PartitionMetadata;
import dev.halite.stores.layout.RequestRecord;
import dev.halite.stores.logged.LoggedRocks;
import dev.halite.stores.partition.CopyFaults;
import dev.halite.stores.partition.RecordMark;
import dev.halite.stores.partition.RowCopy;
import dev.halite.stores.partition.TableStore;
import dev.halite.stores.rocks.Rocks;
import dev.halite.stores.rocks.Snapshot;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.stores.rocks.TransactionBudget;
import dev.halite.stores.scans.RowCopier;
import dev.halite.stores.scans.RowCounter;
import dev.halite.stores.scans.TableQuery;
import dev.halite.stores.scans.TableSnapshot;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a table in RocksDB. Readers use only a snapshot. The writer's state, an {@link
 * ActivePartition}, is reloaded from the store after any record has been restored. So a standby can
 * become active, and the reverse, without being reopened.
 */
public final class RowStore implements TableStore {

  private final LoggedRocks store;
  private final Clock clock;
  private final TransactionBudget.Account account;
  private final RecordLimits limits;
  private final TableRules.Provider rules;
  private final CachedRecord<PartitionDefinition> definition =
      new CachedRecord<>(Keyspace.definition(), PartitionDefinition::decode);
  private final CachedRecord<PartitionMetadata> metadata =
      new CachedRecord<>(Keyspace.metadata(), PartitionMetadata::decode);
  private volatile @Nullable RowSchema lastSchema;
  private @Nullable ActivePartition active;

  private RowStore(
      LoggedRocks store,
      TransactionBudget budget,
      Clock clock,
      RecordLimits limits,
      TableRules.Provider rules) {
    this.account = budget.newAccount(clock);
    this.rules = rules;
    this.store = store;
    this.clock = clock;
    this.limits = limits;
  }

  public static RowStore open(
      StoreLocation location,
      StoreResources resources,
      Clock clock,
      RecordLimits limits,
      TableRules.Provider rules) {
    return new RowStore(
        LoggedRocks.open(location, resources, Rocks.Workload.LOOKUPS),
        resources.transactions(),
        clock,
        limits,
        rules);
  }

  @Override
  public OptionalLong durableOffset() {
    return store.durableOffset();
  }

  @Override
  public void restore(long offset, byte[] key, byte @Nullable [] value) {
    if (store.restore(offset, key, value) && active != null) {
      active = null;
      account.release(0);
    }
  }

  @Override
  public void adopt(Table table) {
    active().adopt(table);
  }

  @Override
  public boolean rewindFor(long mutationOffset, RecordMark mark, long resumedAt) {
    return active().rewindFor(mutationOffset, mark, resumedAt);
  }

  @Override
  public boolean hasRecordSince(long tableVersion) {
    try (Snapshot records = store.snapshot()) {
      return metadata
          .in(records)
          .map(PartitionMetadata::newest)
          .filter(mark -> mark.tableVersion() >= tableVersion)
          .isPresent();
    }
  }

  @Override
  public void apply(long mutationOffset, MutationBatch batch, Effects effects) {
    active().apply(mutationOffset, batch, effects);
  }

  @Override
  public boolean maintain(Effects effects, Deadline deadline) {
    store.flushIfDue();
    return active().maintain(effects, deadline);
  }

  @Override
  public boolean hasDeferredRows() {
    return active().hasDeferredRows();
  }

  @Override
  public boolean needsCommit() {
    return account.isHalfSpent();
  }

  @Override
  public void drainLog(BiConsumer<byte[], byte @Nullable []> log) {
    if (active != null) {
      active.drainLog(log);
    }
  }

  /** Changes that {@link #drainLog} has not emitted stay in the buffer. */
  @Override
  public void commit(long offset) {
    if (active != null) {
      active.commit(offset);
    } else {
      store.commit(offset, List.of());
    }
  }

  @Override
  public PartitionResult query(Table table, PartitionQuery query, Deadline deadline) {
    try (Snapshot records = store.snapshot()) {
      PartitionDefinition adopted =
          definition.in(records).orElseGet(() -> PartitionDefinition.of(table));
      TableSnapshot snapshot = snapshotOf(records, adopted, table);
      if (query.access() instanceof Access.SortedScan scan
          && (!adopted.maintains(scan.indexId())
              || snapshot.metadata().backfills().containsKey(scan.indexId()))) {
        throw ErrorCode.UNAVAILABLE.error(
            "An index of table %s is being built or dropped in one of its partitions. Try again.",
            table.name());
      }
      return new TableQuery(snapshot, query, deadline).run();
    }
  }

  @Override
  public List<SliceSize> sizes(@Nullable Index localIndex, long now, Deadline deadline) {
    try (Snapshot records = store.snapshot()) {
      PartitionDefinition adopted = definition.in(records).orElse(null);
      if (adopted == null || (localIndex != null && !adopted.maintains(localIndex.id()))) {
        return List.of();
      }
      RowCounter counter =
          new RowCounter(snapshotOf(records, adopted, adopted.table()), now, deadline);
      long rows = localIndex == null ? counter.rows() : counter.entries(localIndex);
      byte[] from = localIndex == null ? Keyspace.heads() : Keyspace.index(localIndex.id());
      byte[] to = localIndex == null ? Keyspace.endOfRows() : Keyspace.endOf(from);
      long bytes = Math.max(rows, store.approximateBytes(from, to));
      return rows == 0
          ? List.of()
          : List.of(new SliceSize(TimePartitioning.CATCH_ALL, rows, bytes));
    }
  }

  @Override
  public Progress progress() {
    try (Snapshot records = store.snapshot()) {
      PartitionMetadata reached = metadata.in(records).orElse(PartitionMetadata.EMPTY);
      Optional<PartitionDefinition> adopted = definition.in(records);
      return new Progress(
          reached.appliedOffset(),
          adopted.map(found -> found.table().version()).orElse(-1L),
          adopted.map(found -> found.history().isSettled()).orElse(true),
          reached.backfills(),
          reached.unfillable(),
          reached.reports(),
          reached.hasSourceWork(),
          adopted
              .map(PartitionDefinition::table)
              .filter(Table::isShadow)
              .map(shadow -> CopyLedger.faultsIn(records, shadow))
              .orElse(CopyFaults.NONE));
    }
  }

  @Override
  public Optional<WriteOutcome> outcomeOf(String requestId) {
    return RequestRecord.find(store::get, requestId, clock.millis()).map(RequestRecord::outcome);
  }

  @Override
  public Map<String, Long> qualifiers(int familyId, Deadline deadline) {
    try (Snapshot records = store.snapshot()) {
      return definition
          .in(records)
          .map(adopted -> snapshotOf(records, adopted, adopted.table()))
          .map(snapshot -> new RowCounter(snapshot, clock.millis(), deadline))
          .map(counter -> counter.qualifiers(familyId))
          .orElse(Map.of());
    }
  }

  @Override
  public RowCopy copyFrom(byte[] rowKey) {
    return copy(copier -> copier.copyFrom(rowKey));
  }

  @Override
  public RowCopy copyNotesFrom(byte[] key, long since) {
    return copy(copier -> copier.copyNotesFrom(key, since));
  }

  private RowCopy copy(Function<RowCopier, RowCopy> chunk) {
    try (Snapshot records = store.snapshot()) {
      return definition
          .in(records)
          .map(adopted -> snapshotOf(records, adopted, adopted.table()))
          .map(snapshot -> chunk.apply(new RowCopier(snapshot, clock.millis())))
          .orElse(new RowCopy(List.of(), 0, null));
    }
  }

  @Override
  public void close() {
    account.release(0);
    store.close();
  }

  /** Rows are read with the planned definition's types, and the latest retention rules. */
  private TableSnapshot snapshotOf(Snapshot records, PartitionDefinition adopted, Table planned) {
    boolean later = planned.version() > adopted.table().version();
    return new TableSnapshot(
        records,
        schemaOf(planned),
        later ? adopted.history().then(planned) : adopted.history(),
        metadata.in(records).orElse(PartitionMetadata.EMPTY));
  }

  @SuppressWarnings("ReferenceEquality") // A node's queries share one instance of each definition.
  private RowSchema schemaOf(Table table) {
    RowSchema schema = lastSchema;
    if (schema == null || schema.table() != table) {
      schema = new RowSchema(table);
      lastSchema = schema;
    }
    return schema;
  }

  private ActivePartition active() {
    if (active == null) {
      active = new ActivePartition(store, account, limits, rules);
    }
    return active;
  }
}
