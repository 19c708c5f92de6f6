package dev.halite.stores.search;

import static dev.halite.config.indexes.TimePartitioning.CATCH_ALL;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.FluentIterable;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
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
import dev.halite.stores.rocks.PageCache;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.stores.search.blocks.Block;
import dev.halite.stores.search.queries.Search;
import dev.halite.stores.search.queries.SliceCounter;
import dev.halite.stores.search.queries.groups.GlobalOrdinals;
import dev.halite.stores.search.queries.views.StoreView;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.Segment;
import dev.halite.stores.search.segments.SegmentView;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.tails.Tail;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a search index. It has no timer of its own: {@link #commit} and {@link
 * #maintain} start the checkpoint that is due each minute.
 */
public final class SearchStore implements IndexStore {
  /** The node's tail budget is checked after this many bytes of records. */
  private static final int BYTES_PER_BUDGET_CHECK = 8 << 10;

  private final StoreResources resources;
  private final Clock clock;
  private final SearchSchema schema;
  private final SearchDatabase database;
  private final EntryReader entries;
  private final MoveLog moves;
  private final PageCache.PageTable<GlobalOrdinals> ordinals;
  private final TimePartitions partitions;
  private final Checkpoints checkpoints;
  private final @Nullable SlotSweeper sweeper;
  private long uncheckedBytes;
  private boolean dropsWaiting;

  private SearchStore(
      SearchDatabase database,
      StoreResources resources,
      Clock clock,
      Table table,
      Index index,
      SegmentLimits limits) {
    this.resources = resources;
    this.clock = clock;
    this.database = database;
    IndexLayout.Search layout = (IndexLayout.Search) index.layout();
    schema = new SearchSchema(table, index);
    ordinals = resources.pages().newTable(database, schema.fieldCount());
    Manifest manifest = database.manifest();
    entries = new EntryReader(table, schema, layout.fields().size());
    moves = new MoveLog(resources.moves(), manifest.moves());
    partitions =
        new TimePartitions(
            schema, database, moves, resources.tails(), clock, limits, manifest.offset());
    for (Manifest.BlockInfo listed : manifest.blocks()) {
      Block block =
          new Block(listed.id(), listed.entries(), listed.bytes(), schema, resources.pages());
      LiveSegment segment = new LiveSegment(listed.slot(), block, database.deletesOf(listed.id()));
      partitions.addStored(listed.slot(), segment, block.lastKey(database.latest()));
    }

    checkpoints = new Checkpoints(partitions, schema, database, resources, clock, limits, manifest);
    TimePartitioning time = layout.time();
    sweeper = time == null ? null : new SlotSweeper(partitions, time);
    resources.tails().join(checkpoints);
  }

  /** Opens the store. A new one touches no file before its first checkpoint. */
  public static SearchStore open(
      StoreLocation location, StoreResources resources, Clock clock, Table table, Index index) {
    return open(location, resources, clock, table, index, SegmentLimits.DEFAULT);
  }

  static SearchStore open(
      StoreLocation location,
      StoreResources resources,
      Clock clock,
      Table table,
      Index index,
      SegmentLimits limits) {
    SearchDatabase database = new SearchDatabase(location, resources);
    try {
      return new SearchStore(database, resources, clock, table, index, limits);
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  /**
   * The keys of its log that a closed store holds, some of them perhaps deleted since. This needs
   * no definition, so it works for an index that has been dropped.
   */
  public static Iterator<byte[]> logKeysIn(
      StoreLocation.Shared location, StoreResources resources) {
    SearchDatabase database = new SearchDatabase(location, resources);
    Manifest manifest = database.manifest();
    return FluentIterable.from(manifest.blocks())
        .transformAndConcat(
            listed ->
                keysOf(
                    new Block(
                        listed.id(),
                        listed.entries(),
                        listed.bytes(),
                        SearchSchema.KEYS_ONLY,
                        resources.pages()),
                    database.latest()))
        .append(
            Lists.transform(
                manifest.moves(),
                last -> new MoveNote.Mark(last.source(), last.epoch()).encodeKey()))
        .iterator();
  }

  private static List<byte[]> keysOf(Block block, Pages pages) {
    List<byte[]> keys = new ArrayList<>(block.size());
    for (TermCursor terms = block.read(block.size(), pages).terms(SearchSchema.KEY);
        terms.next(); ) {
      keys.add(terms.term());
    }
    return keys;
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
      partitions.apply(offset, MoveNote.decode(key, requireNonNull(value)));
      return;
    }
    SearchKey parts = SearchKey.decode(key);
    Entry entry = value == null ? null : entries.read(parts.primaryKey(), value);
    if (partitions.apply(offset, parts.slot(), key, entry)) {
      checkpoints.sealFullTail();
    }
    uncheckedBytes += key.length + (value == null ? 0L : value.length);
    if (uncheckedBytes >= BYTES_PER_BUDGET_CHECK) {
      uncheckedBytes = 0;
      resources.tails().sealIfNeeded();
    }
  }

  @Override
  public void retainMoves(boolean retain) {
    moves.retain(retain);
  }

  @Override
  public void commit(long offset) {
    partitions.advanceTo(offset);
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
    return partitions.readAt(
        query.cut(),
        (view, rollback) ->
            rollback.answer(
                query,
                () -> new Search(withRestored(view, rollback), ordinals, query, deadline).run()));
  }

  @Override
  public List<SliceSize> sizes(@Nullable Index localIndex, long now, Deadline deadline) {
    return partitions.read(view -> SliceCounter.of(view, now, deadline));
  }

  @Override
  public void close() {
    resources.tails().leave(checkpoints);
    partitions.close();
    moves.retain(false);
    try (database) {
      checkpoints.finish();
    } finally {
      resources
          .pages()
          .evict(
              Stream.concat(
                      Stream.of(database), partitions.release().stream().map(LiveSegment::segment))
                  .collect(Collectors.toSet()));
    }
  }

  /** Returns once no checkpoint is under way. */
  void awaitCheckpoint() {
    checkpoints.awaitSealing();
  }

  /** Adds the entries that the rollback restores, as extra segments of the catch-all. */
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
