package dev.halite.stores.search;

import dev.halite.stores.rocks.PageCache;
import dev.halite.stores.search.TimePartitions.Captured;
import dev.halite.stores.search.blocks.Block;
import dev.halite.stores.search.blocks.BlockWriter;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.SegmentView;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes a frozen store as blocks, deletes and a manifest. The manifest is the commit point. */
final class Checkpoint {
  private final TimePartitions.Frozen frozen;
  private final SearchSchema schema;
  private final SearchDatabase database;
  private final PageCache cache;
  private final List<Page> pages = new ArrayList<>();
  private final List<SegmentMerge> merges = new ArrayList<>();
  private final List<Manifest.BlockInfo> listed = new ArrayList<>();
  private final List<Block> replaced = new ArrayList<>();
  private long nextBlockId;
  private long pageBytes;

  private record Page(byte[] key, byte[] bytes) {}

  /**
   * What was written.
   *
   * @param replaced the blocks that were merged into others, or had no live entry
   */
  record Outcome(Manifest manifest, List<SegmentMerge> merges, List<Block> replaced) {}

  Checkpoint(
      TimePartitions.Frozen frozen,
      long nextBlockId,
      SearchSchema schema,
      SearchDatabase database,
      PageCache cache) {
    this.frozen = frozen;
    this.nextBlockId = nextBlockId;
    this.schema = schema;
    this.database = database;
    this.cache = cache;
  }

  Outcome write(MergePolicy policy) {
    frozen.partitions().forEach(segments -> seal(segments, policy));
    Manifest manifest =
        new Manifest(
            frozen.offset(),
            nextBlockId,
            listed,
            replaced.stream().map(Block::id).toList(),
            frozen.moves());
    writePages();
    database.writeManifest(
        manifest,
        batch -> {
          for (Captured captured : frozen.withNewDeletes()) {
            if (captured.view().segment() instanceof Block block && !replaced.contains(block)) {
              SearchDatabase.putDeletes(batch, block.id(), captured.view().deleted());
            }
          }
        });
    return new Outcome(manifest, merges, replaced);
  }

  private void seal(List<Captured> segments, MergePolicy policy) {
    Map<SegmentView, Captured> kept = new LinkedHashMap<>();
    segments.forEach(captured -> kept.put(captured.view(), captured));
    List<List<Captured>> groups =
        policy.plan(List.copyOf(kept.keySet())).stream()
            .map(group -> group.stream().map(kept::remove).toList())
            .toList();
    kept.keySet().forEach(view -> list(view.slot(), (Block) view.segment()));
    for (List<Captured> group : groups) {
      merge(group);
      // Many time partitions may rewrite large blocks at once, so write pages early to free heap.
      if (pageBytes >= policy.limits().blockBytes() / 2) {
        writePages();
      }
    }
  }

  /** Writes whole blocks in the order of their ids, so that a crash leaves no gap among them. */
  private void writePages() {
    if (!pages.isEmpty()) {
      database.writePages(
          batch -> {
            for (Page page : pages) {
              batch.put(page.key(), page.bytes());
            }
          });
      pages.clear();
      pageBytes = 0;
    }
  }

  private void merge(List<Captured> sources) {
    List<SegmentView> views = sources.stream().map(Captured::view).toList();
    BlockWriter writer = new BlockWriter(schema, views, database.latest());
    Block block = null;
    if (writer.size() > 0) {
      long id = nextBlockId++;
      long bytes = writer.write(id, (key, page) -> pages.add(new Page(key, page)));
      pageBytes += bytes;
      block = new Block(id, writer.size(), bytes, schema, cache);
      list(views.get(0).slot(), block);
    }
    merges.add(new SegmentMerge(sources, writer, block));
    for (SegmentView view : views) {
      if (view.segment() instanceof Block source) {
        replaced.add(source);
      }
    }
  }

  private void list(long slot, Block block) {
    listed.add(new Manifest.BlockInfo(block.id(), slot, block.size(), block.bytes()));
  }
}
