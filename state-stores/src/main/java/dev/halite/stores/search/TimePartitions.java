package dev.halite.stores.search;

import static dev.halite.config.indexes.TimePartitioning.CATCH_ALL;

import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.values.Binary;
import dev.halite.plan.partition.ConsistentCut;
import dev.halite.serdes.entries.Entry;
import dev.halite.serdes.entries.EntryCodec;
import dev.halite.serdes.entries.MoveNote;
import dev.halite.stores.moves.MoveLog;
import dev.halite.stores.moves.MoveRollback;
import dev.halite.stores.rocks.Rocks;
import dev.halite.stores.rocks.Snapshot;
import dev.halite.stores.rocks.TailBudget;
import dev.halite.stores.search.queries.views.StoreView;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.Segment;
import dev.halite.stores.search.segments.SegmentView;
import dev.halite.stores.search.sets.EntrySet;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A store's time partitions. Its monitor is the store's lock, which is held to apply one record or
 * to take a view, and never while a query runs or a block is built.
 */
final class TimePartitions {
  private final SearchSchema schema;
  private final SearchDatabase database;
  private final MoveLog moves;
  private final TailBudget budget;
  private final Clock clock;
  private final SegmentLimits limits;
  private final NavigableMap<Long, TimePartition> partitions = new TreeMap<>();
  private long offset;
  private long growingBytes;
  private long frozenBytes;
  private boolean changed;
  private boolean closed;

  /** A live segment, and its view when the store was frozen. */
  record Captured(LiveSegment segment, SegmentView view) {}

  /**
   * The whole store at one offset.
   *
   * @param partitions the segments of each time partition, the oldest first
   * @param withNewDeletes the segments with deletes that are not on disk yet
   */
  record Frozen(
      long offset,
      List<MoveLog.Position> moves,
      List<List<Captured>> partitions,
      List<Captured> withNewDeletes) {}

  TimePartitions(
      SearchSchema schema,
      SearchDatabase database,
      MoveLog moves,
      TailBudget budget,
      Clock clock,
      SegmentLimits limits,
      long offset) {
    this.moves = moves;
    this.schema = schema;
    this.database = database;
    this.budget = budget;
    this.clock = clock;
    this.limits = limits;
    this.offset = offset;
  }

  /**
   * Applies a record, unless its offset has been applied. A null entry is a tombstone.
   *
   * @return whether that filled a tail
   */
  synchronized boolean apply(long recordOffset, long slot, byte[] key, @Nullable Entry entry) {
    checkOpen();
    if (recordOffset <= offset) {
      return false;
    }
    TimePartition own = partitions.get(slot);
    TimePartition catchAll = slot == CATCH_ALL ? null : partitions.get(CATCH_ALL);
    TimePartition home = null;
    if (entry != null) {
      home = own != null ? own : partition(isOpen(slot) ? slot : CATCH_ALL);
      long growth = home.put(key, entry, slot);
      growingBytes += growth;
      budget.add(growth);
    } else if (own != null) {
      own.remove(key);
    }
    if (catchAll != null && !catchAll.equals(home)) {
      catchAll.remove(key);
    }
    advanceTo(recordOffset);
    return home != null && home.isFull(limits);
  }

  /** Applies a move note, unless its offset has been applied. */
  synchronized void apply(long recordOffset, MoveNote note) {
    checkOpen();
    if (recordOffset > offset) {
      moves.apply(note);
      advanceTo(recordOffset);
    }
  }

  synchronized void advanceTo(long newOffset) {
    if (newOffset > offset) {
      offset = newOffset;
      changed = true;
    }
  }

  /** Runs a task on one consistent view, without the lock. */
  <T> T read(Function<StoreView, T> task) {
    return read(() -> MoveRollback.NONE, (view, unused) -> task.apply(view));
  }

  /** As {@link #read(Function)}, but hides the keys that must be rolled back for a cut. */
  <T> T readAt(@Nullable ConsistentCut cut, BiFunction<StoreView, MoveRollback, T> task) {
    return read(() -> moves.rollBackTo(cut), task);
  }

  private <T> T read(
      Supplier<MoveRollback> rollbacks, BiFunction<StoreView, MoveRollback, T> task) {
    List<SegmentView> segments = new ArrayList<>();
    MoveRollback rollback;
    Snapshot snapshot;
    synchronized (this) {
      checkOpen();
      rollback = rollbacks.get();
      Map<Long, List<byte[]>> hidden = bySlot(rollback.entries().keySet());
      partitions.forEach(
          (slot, partition) ->
              segments.addAll(partition.viewsWithout(hidden.getOrDefault(slot, List.of()))));
      snapshot = database.snapshot();
    }
    try (snapshot) {
      return task.apply(new StoreView(schema, segments, database.pagesOf(snapshot)), rollback);
    }
  }

  /** Groups keys by slot, and lists each under the catch-all too, which may hold its entry. */
  private static Map<Long, List<byte[]>> bySlot(Set<Binary> keys) {
    Map<Long, List<byte[]>> grouped = new HashMap<>();
    for (Binary key : keys) {
      long slot = EntryCodec.SearchKey.decode(key.bytes()).slot();
      grouped.computeIfAbsent(slot, unused -> new ArrayList<>()).add(key.bytes());
      if (slot != CATCH_ALL) {
        grouped.computeIfAbsent(CATCH_ALL, unused -> new ArrayList<>()).add(key.bytes());
      }
    }
    return grouped;
  }

  /** Whether there is a partition before a slot, counting the catch-all. */
  synchronized boolean hasPartitionBefore(long slot) {
    return partitions.lowerKey(slot) != null;
  }

  /** Deletes entries of a segment, unless it has been merged away meanwhile. */
  synchronized void delete(long slot, Segment segment, EntrySet entries) {
    TimePartition partition = partitions.get(slot);
    for (LiveSegment live : partition == null ? List.<LiveSegment>of() : partition.segments()) {
      if (live.segment().equals(segment)) {
        entries.forEach(live::delete);
        changed = true;
      }
    }
  }

  /** Freezes all tails for a checkpoint. Returns null if nothing has changed since the last. */
  synchronized @Nullable Frozen freeze() {
    if (!changed) {
      return null;
    }
    partitions.values().forEach(TimePartition::applyPendingDeletes);
    Frozen frozen = new Frozen(offset, moves.positions(), new ArrayList<>(), new ArrayList<>());
    for (TimePartition partition : partitions.values()) {
      partition.freeze();
      List<Captured> segments =
          partition.segments().stream()
              .map(segment -> new Captured(segment, segment.view()))
              .toList();
      frozen.partitions().add(segments);
      segments.stream()
          .filter(captured -> captured.segment().takeDeletes())
          .forEach(frozen.withNewDeletes()::add);
    }
    changed = false;
    frozenBytes += growingBytes;
    growingBytes = 0;
    return frozen;
  }

  /** Replaces the merged segments with the blocks that a checkpoint made of them. */
  synchronized void install(List<SegmentMerge> merges) {
    for (SegmentMerge merge : merges) {
      TimePartition partition = partition(merge.slot());
      merge.sources().forEach(source -> partition.removeSealed(source.segment()));
      merge.toLiveSegment().ifPresent(partition::addSealed);
    }
    partitions.values().removeIf(TimePartition::isEmpty);
    budget.add(-frozenBytes);
    frozenBytes = 0;
  }

  synchronized void addStored(long slot, LiveSegment block, byte[] lastKey) {
    partition(slot).addStored(block, lastKey);
  }

  synchronized long growingBytes() {
    return growingBytes;
  }

  /** Refuses reads and writes from now on. A last checkpoint is still possible. */
  synchronized void close() {
    closed = true;
  }

  /** Removes and returns all segments, and releases the tails' memory. */
  synchronized List<LiveSegment> release() {
    List<LiveSegment> segments =
        partitions.values().stream().flatMap(partition -> partition.segments().stream()).toList();
    partitions.clear();
    budget.add(-growingBytes - frozenBytes);
    growingBytes = 0;
    frozenBytes = 0;
    return segments;
  }

  private TimePartition partition(long slot) {
    return partitions.computeIfAbsent(
        slot, unused -> new TimePartition(slot, schema, database.latest()));
  }

  /** Whether a slot may become a partition: it is neither too far ahead nor already expired. */
  private boolean isOpen(long slot) {
    TimePartitioning time = schema.time();
    long now = clock.millis();
    return time != null && slot >= time.firstSlot(now) && slot <= time.lastSlot(now);
  }

  private void checkOpen() {
    if (closed) {
      throw Rocks.unavailable();
    }
  }
}
