package dev.halite.stores.sorted;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Binary;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Inputs;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.Collector;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.SliceSize;
import dev.halite.plan.predicates.Filters;
import dev.halite.serdes.entries.EntryCodec;
import dev.halite.serdes.entries.MoveNote;
import dev.halite.serdes.keys.KeyCodec;
import dev.halite.stores.logged.LoggedRocks;
import dev.halite.stores.moves.MoveLog;
import dev.halite.stores.moves.MoveRollback;
import dev.halite.stores.partition.IndexStore;
import dev.halite.stores.rocks.MoveBudget;
import dev.halite.stores.rocks.Rocks;
import dev.halite.stores.rocks.RocksCursor;
import dev.halite.stores.rocks.Snapshot;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.stores.rocks.StoreResources;
import java.util.ArrayList;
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
  private final MoveLog moves;
  private final Table table;
  private final Index index;

  private SortedIndexStore(LoggedRocks entries, MoveBudget budget, Table table, Index index) {
    this.moves = new MoveLog(budget, positionsIn(entries));
    this.entries = entries;
    this.table = table;
    this.index = index;
  }

  public static SortedIndexStore open(
      StoreLocation location, StoreResources resources, Table table, Index index) {
    LoggedRocks entries = LoggedRocks.open(location, resources, Rocks.Workload.SCANS);
    try {
      return new SortedIndexStore(entries, resources.moves(), table, index);
    } catch (RuntimeException e) {
      entries.close();
      throw e;
    }
  }

  @Override
  public OptionalLong durableOffset() {
    return entries.durableOffset();
  }

  @Override
  public void restore(long offset, byte[] key, byte @Nullable [] value) {
    if (!MoveNote.isKey(key)) {
      // Scans would silently miss a key in a newer format, so refuse it here.
      EntryCodec.FORMAT.open(key);
      entries.restore(offset, key, value);
    } else if (entries.restore(offset, key, value)) {
      moves.apply(completed(MoveNote.decode(key, requireNonNull(value))));
    }
  }

  @Override
  public void retainMoves(boolean retain) {
    moves.retain(retain);
  }

  @Override
  public void commit(long offset) {
    entries.commit(offset, List.of());
  }

  @Override
  public boolean maintain(Consumer<byte[]> tombstones, Deadline deadline) {
    entries.flushIfDue();
    moves.trim();
    return false;
  }

  @Override
  public PartitionResult query(Table planned, PartitionQuery query, Deadline deadline) {
    if (!(query.access() instanceof Access.SortedScan access) || query.asOf() != null) {
      throw new IllegalArgumentException("A sorted index gives only its current entries.");
    }
    MoveRollback rollback;
    Snapshot snapshot;
    synchronized (moves) {
      rollback = moves.rollBackTo(query.cut());
      snapshot = entries.snapshot();
    }
    try (snapshot) {
      return rollback.answer(
          query,
          () -> {
            EntryScan scan = scanAt(query.now());
            Inputs inputs = input -> readerOf(scan, input);
            Collector collector = Collector.of(query, inputs, deadline);
            BooleanSupplier filter = Filters.compile(query.filter(), inputs, collector.budget());
            BooleanSupplier visitor = () -> !filter.getAsBoolean() || collector.collect();
            return collector.result(
                scan.visit(snapshot, rollback.entries(), access.scan(), deadline, visitor));
          });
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
    moves.retain(false);
    entries.close();
  }

  /** Each table partition's last move note is stored as a record that sorts before all entries. */
  private static List<MoveLog.Position> positionsIn(LoggedRocks entries) {
    List<MoveLog.Position> positions = new ArrayList<>();
    try (Snapshot snapshot = entries.snapshot();
        RocksCursor notes = snapshot.cursor(new byte[] {0, 0}, PREFIX)) {
      for (boolean found = notes.first(); found; found = notes.next()) {
        positions.add(MoveLog.Position.of(MoveNote.decode(notes.key(), notes.value())));
      }
    }
    return positions;
  }

  /** Completes an undo that was sent without a value, from the entry that is stored. */
  private MoveNote completed(MoveNote note) {
    if (note instanceof MoveNote.Undo undo && undo.lacksValue()) {
      byte[] stored = entries.get(undo.key().bytes());
      return new MoveNote.Undo(
          undo.source(), undo.epoch(), undo.key(), stored == null ? null : new Binary(stored));
    }
    return note;
  }

  /** Indexed and key columns keep their types, so the first definition stays valid. */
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
