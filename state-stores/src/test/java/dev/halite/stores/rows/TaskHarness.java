package dev.halite.stores.rows;

import static dev.halite.stores.Deadlines.ample;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Binary;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.KeyScan;
import dev.halite.plan.partition.SliceSize;
import dev.halite.plan.rules.TableRules;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.stores.partition.TableStore;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.stores.sorted.SortedIndexStore;
import dev.halite.testkit.Unused;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Plays a table's task around a store, with compacted topics in memory and a clock to set. */
final class TaskHarness implements TableStore.Effects, AutoCloseable {
  /** Where a record of an entry topic is. */
  record EntryKey(long index, int partition, Binary key) {}

  record Logged(long offset, byte[] key, byte[] value) {}

  private final StoreResources resources = new StoreResources(32 << 20);
  private final Path root = Unused.path();
  private final RecordLimits limits;
  private final List<Runnable> transaction = new ArrayList<>();
  private final Map<Binary, Logged> log = new LinkedHashMap<>();
  private final TableRules.Provider rules;
  private int folders;
  private long logEnd = -1;
  private long mutationOffset;

  final Map<EntryKey, byte[]> entries = new HashMap<>();
  final Map<Long, List<Object>> changeFeed = new HashMap<>();
  final List<WriteOutcome.Refusal> refusals = new ArrayList<>();
  List<Field> feedFields = List.of();
  long entriesSent;
  long bytesLogged;
  long now = Fixtures.START;

  /** How far the clock moves each time that it is read. */
  long tick;

  RowStore store;
  Table table;

  TaskHarness(long familyMaxBytes) {
    this(familyMaxBytes, TableRules.Provider.NONE);
  }

  TaskHarness(long familyMaxBytes, TableRules.Provider rules) {
    this.rules = rules;
    this.limits = new RecordLimits(RecordLimits.MOST_RECORD_BYTES, familyMaxBytes);
    store = open("copy" + folders);
  }

  /** Gives a definition the next version, as the catalog would. */
  Table stamped(Table next) {
    Catalog before = new Catalog(table == null ? 0 : table.version(), List.of(), List.of());
    return before.apply(new CatalogChange.PutTable(next), now).tables().get(0);
  }

  void adopt(Table next) {
    table = stamped(next);
    store.adopt(table);
  }

  void apply(MutationBatch.Request request, List<Mutation> mutations) {
    store.apply(mutationOffset++, new MutationBatch(table.version(), request, mutations), this);
  }

  void write(Mutation... mutations) {
    apply(null, List.of(mutations));
    commit();
  }

  /** Does the least that one call can. */
  boolean maintainBriefly() {
    return store.maintain(this, Deadline.after(Duration.ZERO));
  }

  void settle() {
    assertThat(store.maintain(this, ample())).isFalse();
    commit();
  }

  void commit() {
    commitInKafka();
    store.commit(logEnd);
  }

  /** Commits the transaction, and does not tell the store. */
  void commitInKafka() {
    store.drainLog(
        (key, value) -> {
          log.remove(new Binary(key));
          log.put(new Binary(key), new Logged(++logEnd, key, value));
          bytesLogged += key.length + (value == null ? 0 : value.length);
        });
    transaction.forEach(Runnable::run);
    transaction.clear();
  }

  /** Aborts the transaction, and opens the same folder again or an empty one. */
  void restart(boolean wipe) {
    transaction.clear();
    store.close();
    folders += wipe ? 1 : 0;
    store = open("copy" + folders);
    catchUp(store);
  }

  /** Makes another copy the active one, and returns the one that was. */
  RowStore handOverTo(RowStore standby) {
    RowStore former = store;
    catchUp(standby);
    store = standby;
    return former;
  }

  RowStore openStandby() {
    return open("standby");
  }

  SortedIndexStore openIndex(Index index) {
    return SortedIndexStore.open(
        StoreLocation.of(root.resolve(index.name())), resources, table, index);
  }

  /** The keys in the log that compaction would keep for good. */
  long liveLogKeys() {
    return log.values().stream().filter(logged -> logged.value() != null).count();
  }

  List<List<Object>> read(Access access, Long asOf, List<Field> fields) {
    return store.query(table, Fixtures.select(table, access, now, asOf, fields), ample()).rows();
  }

  List<List<Object>> scan(Field... fields) {
    return read(new Access.TableScan(KeyScan.EVERYTHING), null, List.of(fields));
  }

  long count(Index localIndex) {
    return store.sizes(localIndex, now, ample()).stream().mapToLong(SliceSize::rows).sum();
  }

  private RowStore open(String folder) {
    InstantSource ticking =
        () -> {
          now += tick;
          return Instant.ofEpochMilli(now);
        };
    return RowStore.open(
        StoreLocation.of(root.resolve(folder)), resources, ticking.withZone(UTC), limits, rules);
  }

  /** Offers the whole log, since a store skips what it has. */
  private void catchUp(RowStore copy) {
    log.values().forEach(logged -> copy.restore(logged.offset(), logged.key(), logged.value()));
  }

  @Override
  public void entry(long indexId, int partition, byte[] key, byte[] value) {
    entriesSent++;
    EntryKey place = new EntryKey(indexId, partition, new Binary(key));
    transaction.add(() -> entries.compute(place, (same, old) -> value));
  }

  /** Its indexes are read only when they have caught up. */
  @Override
  public void moving(Index index, int partition, byte[] key, byte[] before) {}

  @Override
  public void changed(List<Object> key, Function<Field, Object> row) {
    List<Object> values = row == null ? null : feedFields.stream().map(row).toList();
    transaction.add(() -> changeFeed.compute((Long) key.get(0), (same, old) -> values));
  }

  @Override
  public void refused(Mutation mutation, WriteOutcome.Refusal refusal) {
    refusals.add(refusal);
  }

  @Override
  public void close() {
    store.close();
    resources.close();
  }

  @Override
  public void transfer(Table origin, String requestId, Mutation mutation) {
    throw new AssertionError("No layout changes here");
  }

  @Override
  public void forward(SourceMutation mutation) {
    throw new AssertionError("There are no sources");
  }

  @Override
  public long reject(Origin origin, Mutation.Write write, String reason, boolean held) {
    throw new AssertionError("There are no sources");
  }
}
