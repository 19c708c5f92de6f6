package dev.halite.stores.search;

import static dev.halite.config.indexes.TimePartitioning.CATCH_ALL;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Binary;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.SliceSize;
import dev.halite.serdes.entries.Entry;
import dev.halite.serdes.entries.EntryCodec.SearchKey;
import dev.halite.serdes.entries.MoveNote;
import dev.halite.stores.moves.MoveLog;
import dev.halite.stores.moves.MoveRollback;
import dev.halite.stores.partition.IndexStore;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.stores.search.blocks.Block;
import dev.halite.stores.search.queries.Search;
import dev.halite.stores.search.queries.SliceCounter;
import dev.halite.stores.search.queries.StoreView;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.Segment;
import dev.halite.stores.search.segments.SegmentView;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.tails.Tail;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a search index. It has no timer of its own: {@link #commit} and {@link
 * #maintain} start the checkpoint that is due each minute.
 */
public final class SearchStore implements IndexStore {
  /** The node's budget for tails is looked at after this many bytes of records. */
  private static final int BYTES_PER_BUDGET_CHECK = 8 << 10;

  private final StoreResources resources;
  private final Clock clock;
  private final SearchSchema schema;
  private final SearchDatabase disk;
  private final EntryReader entries;
  private final MoveLog moves;
  private final TimePartitions contents;
  private final Checkpoints checkpoints;
  private final @Nullable SlotSweeper sweeper;
  private long uncheckedBytes;
  private boolean dropsWaiting;

  private SearchStore(
      SearchDatabase disk,
      StoreResources resources,
      Clock clock,
      Table table,
      Index index,
      SegmentLimits limits) {
    this.resources = resources;
    this.clock = clock;
    this.disk = disk;
    IndexLayout.Search layout = (IndexLayout.Search) index.layout();
    schema = new SearchSchema(table, index);
    Manifest manifest = disk.manifest();
    entries = new EntryReader(table, schema, layout.fields().size());
    moves = new MoveLog(resources.moves(), manifest.moves());
    contents =
        new TimePartitions(
            schema, disk, moves, resources.tails(), clock, limits, manifest.offset());
    for (Manifest.Listed listed : manifest.blocks()) {
      Block block =
          new Block(listed.id(), listed.entries(), listed.bytes(), schema, resources.pages());
      LiveSegment member = new LiveSegment(listed.slot(), block, disk.deletesOf(listed.id()));
      contents.addStored(listed.slot(), member, block.lastKey(disk.latest()));
    }

    checkpoints = new Checkpoints(contents, schema, disk, resources, clock, limits, manifest);
    TimePartitioning time = layout.time();
    sweeper = time == null ? null : new SlotSweeper(contents, time);
    resources.tails().join(checkpoints);
  }

  /** Opens the store in a folder. A new one touches no file before its first checkpoint. */
  public static SearchStore open(
      Path folder, StoreResources resources, Clock clock, Table table, Index index) {
    return open(folder, resources, clock, table, index, SegmentLimits.DEFAULT);
  }

  static SearchStore open(
      Path folder,
      StoreResources resources,
      Clock clock,
      Table table,
      Index index,
      SegmentLimits limits) {
    SearchDatabase disk = new SearchDatabase(folder, resources);
    try {
      return new SearchStore(disk, resources, clock, table, index, limits);
    } catch (RuntimeException e) {
      disk.close();
      throw e;
    }
  }

  @Override
  public OptionalLong durableOffset() {
    long offset = checkpoints.durableOffset();
    return offset < 0 ? OptionalLong.empty() : OptionalLong.of(offset);
  }

  @Override
  public void restore(long offset, byte[] key, byte @Nullable [] value) {
    checkpoints.throwFailure();
    if (MoveNote.isKey(key)) {
      contents.apply(offset, MoveNote.decode(key, requireNonNull(value)));
      return;
    }
    SearchKey parts = SearchKey.decode(key);
    Entry entry = value == null ? null : entries.read(parts.primaryKey(), value);
    if (contents.apply(offset, parts.slot(), key, entry)) {
      checkpoints.sealFullTail();
    }
    uncheckedBytes += key.length + (value == null ? 0L : value.length);
    if (uncheckedBytes >= BYTES_PER_BUDGET_CHECK) {
      uncheckedBytes = 0;
      resources.tails().relieve();
    }
  }

  @Override
  public void retainMoves(boolean retain) {
    moves.retain(retain);
  }

  @Override
  public void commit(long offset) {
    contents.advanceTo(offset);
    dropsWaiting |= sweeper != null && sweeper.commit();
    checkpointIfDue();
  }

  @Override
  public boolean maintain(Consumer<byte[]> tombstones, Deadline deadline) {
    checkpointIfDue();
    moves.trim();
    return sweeper != null && sweeper.sweep(clock.millis(), tombstones, deadline);
  }

  @Override
  public PartitionResult query(Table table, PartitionQuery query, Deadline deadline) {
    return contents.readAt(
        query.cut(),
        (view, rollback) ->
            rollback.answer(
                query, () -> new Search(withRestored(view, rollback), query, deadline).run()));
  }

  @Override
  public List<SliceSize> sizes(@Nullable Index localIndex, long now, Deadline deadline) {
    return contents.read(view -> SliceCounter.of(view, now, deadline));
  }

  @Override
  public void close() {
    resources.tails().leave(checkpoints);
    contents.shut();
    moves.retain(false);
    try (disk) {
      checkpoints.finish();
    } finally {
      resources
          .pages()
          .evict(contents.release().stream().map(LiveSegment::segment).collect(Collectors.toSet()));
    }
  }

  /** Returns once no checkpoint is under way. */
  void awaitCheckpoint() {
    checkpoints.awaitSealing();
  }

  /** Adds the entries that have moved away since the cut, as segments of the catch-all. */
  private StoreView withRestored(StoreView view, MoveRollback rollback) {
    if (rollback.entries().isEmpty()) {
      return view;
    }
    List<SegmentView> segments = new ArrayList<>(view.segments());
    for (List<Binary> keys :
        Iterables.partition(rollback.entries().keySet(), Segment.MOST_ENTRIES)) {
      Tail tail = new Tail(schema);
      for (Binary key : keys) {
        Binary value = rollback.entries().get(key);
        if (value != null && value.bytes().length > 0) {
          SearchKey parts = SearchKey.decode(key.bytes());
          Long slot = parts.slot() == CATCH_ALL ? null : parts.slot();
          tail.add(key.bytes(), entries.read(parts.primaryKey(), value.bytes()), slot);
        }
      }
      segments.add(new LiveSegment(CATCH_ALL, tail, EntrySet.NONE).view());
    }
    return new StoreView(schema, segments, view.pages());
  }

  private void checkpointIfDue() {
    if (dropsWaiting && !checkpoints.isRunning()) {
      dropsWaiting = false;
      checkpoints.startSealing();
    }
    checkpoints.startIfDue();
  }
}
