package dev.halite.stores.search;

import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.stores.rocks.Rocks;
import dev.halite.stores.rocks.Snapshot;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.stores.search.blocks.Block;
import dev.halite.stores.search.pages.StoredSet;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.sets.EntrySet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;

/**
 * A store's keys in RocksDB. An instance of its own is not created before the first checkpoint.
 *
 * <pre>
 * 01 block id ...   the pages of a block
 * 02 block id       its deletes, as a {@link StoredSet}
 * 03                the manifest
 * </pre>
 *
 * <p>In such an instance, new pages, the deletes with the manifest, and erasures are flushed apart.
 * Block ids grow, so a file of pages overlaps no other, and RocksDB moves it down without ever
 * rewriting it.
 */
final class SearchDatabase implements AutoCloseable {
  private static final int DELETES = 2;
  private static final byte[] MANIFEST = {3};
  private static final int BLOCK_ID_BYTES = 6;

  private final StoreLocation location;
  private final StoreResources resources;
  private volatile @Nullable Rocks rocks;

  SearchDatabase(StoreLocation location, StoreResources resources) {
    this.location = location;
    this.resources = resources;
    this.rocks = location.exists() ? open() : null;
  }

  /** A source of pages that reads the latest state, without a snapshot. */
  Pages latest() {
    return new Pages(location.folder(), this::get);
  }

  /** A snapshot of the pages, or null if the database has not been created yet. */
  @Nullable Snapshot snapshot() {
    Rocks instance = rocks;
    return instance == null ? null : instance.snapshot();
  }

  Pages pagesOf(@Nullable Snapshot snapshot) {
    Function<byte[], byte @Nullable []> none = key -> null;
    return new Pages(location.folder(), snapshot == null ? none : snapshot::get);
  }

  Manifest manifest() {
    byte[] bytes = get(MANIFEST);
    return bytes == null ? Manifest.EMPTY : Manifest.decode(bytes);
  }

  EntrySet deletesOf(long blockId) {
    byte[] bytes = get(deletesKey(blockId));
    return bytes == null ? EntrySet.NONE : StoredSet.decode(bytes);
  }

  static void putDeletes(Rocks.Batch batch, long blockId, EntrySet deletes)
      throws RocksDBException {
    batch.put(deletesKey(blockId), StoredSet.encode(deletes));
  }

  /** Stores the pages of new blocks, which mean nothing until a manifest lists them. */
  void writePages(Rocks.Changes pages) {
    writeFile(pages);
  }

  /** Stores a manifest and its deletes, atomically. One thread at a time may call it. */
  void writeManifest(Manifest manifest, Rocks.Changes deletes) {
    writeFile(
        batch -> {
          deletes.addTo(batch);
          for (long id : manifest.replaced()) {
            batch.delete(deletesKey(id));
          }
          batch.put(MANIFEST, manifest.encode());
        });
  }

  /** Erases the given blocks, and returns the ids of those that were present. */
  List<Long> erase(List<Long> blockIds) {
    List<Long> present = blockIds.stream().filter(this::holds).toList();
    if (!present.isEmpty()) {
      writeFile(
          batch -> {
            for (long id : present) {
              batch.deleteRange(Block.firstKey(id), Block.firstKey(id + 1));
            }
          });
    }
    return present;
  }

  /** Erases the blocks that a crash left behind: replaced ones, and those in no manifest. */
  List<Long> eraseUnlisted(Manifest manifest) {
    List<Long> unlisted = new ArrayList<>(manifest.replaced());
    for (long id = manifest.nextBlockId(); holds(id); id++) {
      unlisted.add(id);
    }
    return erase(unlisted);
  }

  /** Gives back the space of the erased blocks in a range of ids, inclusive. */
  void compact(long firstId, long lastId) {
    instance().compact(Block.firstKey(firstId), Block.firstKey(lastId + 1));
  }

  @Override
  public void close() {
    Rocks instance = rocks;
    if (instance != null) {
      instance.close();
    }
  }

  private boolean holds(long blockId) {
    return get(Block.keyFilterKey(blockId)) != null;
  }

  private void writeFile(Rocks.Changes changes) {
    instance().write(changes);
    instance().flush();
  }

  private byte @Nullable [] get(byte[] key) {
    Rocks instance = rocks;
    return instance == null ? null : instance.get(key);
  }

  private Rocks instance() {
    Rocks instance = rocks;
    if (instance == null) {
      instance = open();
      rocks = instance;
    }
    return instance;
  }

  private Rocks open() {
    return location.open(resources, Rocks.Workload.PAGES);
  }

  private static byte[] deletesKey(long blockId) {
    return new ByteWriter().writeByte(DELETES).writeFixed(blockId, BLOCK_ID_BYTES).toArray();
  }
}
