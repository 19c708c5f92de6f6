package dev.halite.stores.sorted;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.limits.Deadline;
import dev.halite.query.expressions.Expression;
import dev.halite.query.expressions.Inputs;
import dev.halite.query.expressions.ValueReader;
import dev.halite.query.partition.Access;
import dev.halite.query.partition.Collector;
import dev.halite.query.partition.PartitionQuery;
import dev.halite.query.partition.PartitionResult;
import dev.halite.query.partition.SliceSize;
import dev.halite.query.predicates.Filters;
import dev.halite.serdes.entries.EntryCodec;
import dev.halite.serdes.keys.KeyCodec;
import dev.halite.stores.logged.LoggedRocks;
import dev.halite.stores.partition.IndexStore;
import dev.halite.stores.rocks.Rocks;
import dev.halite.stores.rocks.Snapshot;
import dev.halite.stores.rocks.StoreResources;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a sorted index that has a hash. The keys of its entry topic are already in the
 * order of the index, so it is a plain copy of that topic, written without reading.
 */
public final class SortedIndexStore implements IndexStore {
  private static final byte[] PREFIX = EntryCodec.FORMAT.newWriter().toArray();

  private final LoggedRocks entries;
  private final Table table;
  private final Index index;

  private SortedIndexStore(LoggedRocks entries, Table table, Index index) {
    this.entries = entries;
    this.table = table;
    this.index = index;
  }

  /** Opens the store in a folder, creating both if need be. */
  public static SortedIndexStore open(
      Path folder, StoreResources resources, Table table, Index index) {
    return new SortedIndexStore(
        LoggedRocks.open(folder, resources, Rocks.Workload.SCANS), table, index);
  }

  @Override
  public OptionalLong durableOffset() {
    return entries.durableOffset();
  }

  @Override
  public void restore(long offset, byte[] key, byte @Nullable [] value) {
    // No scan would find the key of a newer format, so it has to be refused here.
    EntryCodec.FORMAT.open(key);
    entries.restore(offset, key, value);
  }

  @Override
  public void commit(long offset) {
    entries.commit(offset, List.of());
  }

  @Override
  public boolean maintain(Consumer<byte[]> tombstones, Deadline deadline) {
    entries.flushIfDue();
    return false;
  }

  @Override
  public PartitionResult query(Table planned, PartitionQuery query, Deadline deadline) {
    if (!(query.access() instanceof Access.SortedScan access) || query.asOf() != null) {
      throw new IllegalArgumentException("A sorted index gives only its current entries.");
    }
    EntryScan scan = scanAt(query.now());
    Inputs inputs = input -> readerOf(scan, input);
    Collector collector = Collector.of(query, inputs, deadline);
    BooleanSupplier filter = Filters.compile(query.filter(), inputs, collector.budget());
    try (Snapshot snapshot = entries.snapshot()) {
      return collector.result(
          scan.visit(
              snapshot,
              access.scan(),
              deadline,
              () -> !filter.getAsBoolean() || collector.collect()));
    }
  }

  @Override
  public List<SliceSize> sizes(@Nullable Index localIndex, long now, Deadline deadline) {
    try (Snapshot snapshot = entries.snapshot()) {
      long rows = scanAt(now).count(snapshot, deadline);
      long bytes = entries.approximateBytes(PREFIX, requireNonNull(KeyCodec.after(PREFIX)));
      return rows == 0
          ? List.of()
          : List.of(new SliceSize(TimePartitioning.CATCH_ALL, rows, Math.max(rows, bytes)));
    }
  }

  @Override
  public void close() {
    entries.close();
  }

  /** Indexed and key columns keep their types, so the first definition serves for good. */
  private EntryScan scanAt(long now) {
    return new EntryScan(table, index, PREFIX, now);
  }

  private ValueReader readerOf(EntryScan scan, Expression.Input input) {
    ValueReader reader =
        input instanceof Expression.Reference reference ? scan.readerOf(reference.field()) : null;
    if (reader == null) {
      throw new IllegalArgumentException("Index " + index.name() + " does not hold " + input);
    }
    return reader;
  }
}
