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

/**
 * Turns a frozen store into blocks, deletes and a manifest. Writing the manifest makes them count.
 */
final class Checkpoint {
  private final TimePartitions.Frozen frozen;
  private final SearchSchema schema;
  private final SearchDatabase disk;
  private final PageCache cache;
  private final List<Page> pages = new ArrayList<>();
  private final List<SegmentMerge> merges = new ArrayList<>();
  private final List<Manifest.Listed> listed = new ArrayList<>();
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
      SearchDatabase disk,
      PageCache cache) {
    this.frozen = frozen;
    this.nextBlockId = nextBlockId;
    this.schema = schema;
    this.disk = disk;
    this.cache = cache;
  }

  Outcome write(MergePolicy policy) {
    frozen.partitions().forEach(members -> seal(members, policy));
    Manifest manifest =
        new Manifest(
            frozen.offset(),
            nextBlockId,
            listed,
            replaced.stream().map(Block::id).toList(),
            frozen.moves());
    writePages();
    disk.writeManifest(
        manifest,
        batch -> {
          for (Captured member : frozen.withNewDeletes()) {
            if (member.view().segment() instanceof Block block && !replaced.contains(block)) {
              SearchDatabase.putDeletes(batch, block.id(), member.view().deleted());
            }
          }
        });
    return new Outcome(manifest, merges, replaced);
  }

  private void seal(List<Captured> members, MergePolicy policy) {
    Map<SegmentView, Captured> kept = new LinkedHashMap<>();
    members.forEach(member -> kept.put(member.view(), member));
    List<List<Captured>> groups =
        policy.plan(List.copyOf(kept.keySet())).stream()
            .map(group -> group.stream().map(kept::remove).toList())
            .toList();
    kept.keySet().forEach(view -> list(view.slot(), (Block) view.segment()));
    for (List<Captured> group : groups) {
      merge(group);
      // Every time partition may rewrite large blocks at once, and those must not all be held.
      if (pageBytes >= policy.limits().blockBytes() / 2) {
        writePages();
      }
    }
  }

  /** Writes whole blocks in the order of their ids, so that a crash leaves no gap among them. */
  private void writePages() {
    if (!pages.isEmpty()) {
      disk.writePages(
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
    BlockWriter writer = new BlockWriter(schema, views, disk.latest());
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
    listed.add(new Manifest.Listed(block.id(), slot, block.size(), block.bytes()));
  }
}
