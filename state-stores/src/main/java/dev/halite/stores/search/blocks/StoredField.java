package dev.halite.stores.search.blocks;

import com.google.common.base.Suppliers;
import dev.halite.stores.rocks.PageCache;
import dev.halite.stores.search.pages.IdPage;
import dev.halite.stores.search.pages.Packed;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.sets.EntrySet;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The directory of one field of a block, and those of its pages that are cached. */
final class StoredField {
  /** The fewest words whose entries are cached as one set. */
  static final int LEAST_UNITED = 128;

  private final Block block;
  private final int field;
  private final PageDirectory directory;
  private final int firstValues;
  private final int firstLists;
  private final PageCache.PageTable<byte[]> cached;
  private final PageCache.PageTable<long[]> hashes;
  private final AtomicInteger hashesWanted = new AtomicInteger();
  private final PageCache.PageTable<int[]> signatures;
  private final Supplier<PageCache.PageTable<Union>> unions;

  private record Union(int from, int to, EntrySet entries) {}

  StoredField(Block block, int field, PageDirectory directory, PageCache cache) {
    this.block = block;
    this.field = field;
    this.directory = directory;
    this.firstValues = IdPage.pagesFor(block.size());
    this.firstLists = firstValues + directory.valuePages();
    this.cached = cache.newTable(block, firstLists + directory.listPages());
    this.hashes = cache.newTable(block, 1);
    this.signatures = cache.newTable(block, 1);
    this.unions = Suppliers.memoize(() -> cache.newTable(block, unionSlots(directory)));
  }

  PageDirectory directory() {
    return directory;
  }

  int size() {
    return block.size();
  }

  byte[] ids(int number, Pages pages) {
    return page(number, Block.Kind.IDS, number, pages);
  }

  /** Pages of keys are not cached: updates touch all of them, and would evict other pages. */
  byte[] values(int number, Pages pages) {
    return field == SearchSchema.KEY
        ? read(Block.Kind.VALUES, number, pages)
        : page(firstValues + number, Block.Kind.VALUES, number, pages);
  }

  /**
   * The hash of each id's value, which is cached like a page. Null until callers have wanted as
   * many hashes as there are ids, since hashing only those is cheaper until then.
   */
  long @Nullable [] hashes(int wanted, IntToLongFunction hashOfId) {
    long[] known = hashes.get(0);
    if (known == null && hashesWanted.addAndGet(wanted) >= directory.idLimit()) {
      hashesWanted.set(0);
      known = new long[directory.idLimit()];
      Arrays.setAll(known, hashOfId);
      hashes.put(0, known, (long) Long.BYTES * known.length);
    }
    return known;
  }

  /** The signature of each id's term, which is cached like a page. */
  int[] signatures(IntUnaryOperator signatureOfId) {
    int[] known = signatures.get(0);
    if (known == null) {
      known = new int[directory.idLimit()];
      Arrays.setAll(known, signatureOfId);
      signatures.put(0, known, (long) Integer.BYTES * known.length);
    }
    return known;
  }

  /**
   * The entries of a range of ids, which are cached like a page unless another range has their
   * slot.
   */
  EntrySet union(int from, int to, Consumer<long[]> setBits) {
    int slot = Math.floorMod(HashCommon.mix(31 * from + to), unionSlots(directory));
    Union known = unions.get().get(slot);
    if (known != null && known.from() == from && known.to() == to) {
      return known.entries();
    }
    long[] bits = new long[EntrySet.wordsFor(size())];
    setBits.accept(bits);
    EntrySet entries = EntrySet.ofWords(bits);
    unions.get().put(slot, new Union(from, to, entries), (long) Long.BYTES * bits.length);
    return entries;
  }

  /** Reads an id's posting list, by passing its page and its index in that page to the reader. */
  <T> T list(int id, Pages pages, ListReader<T> reader) {
    int[] starts = directory.listStarts();
    int number = PageDirectory.floor(Arrays.binarySearch(starts, id));
    byte[] page = page(firstLists + number, Block.Kind.LISTS, number, pages);
    return reader.read(page, id - starts[number]);
  }

  @FunctionalInterface
  interface ListReader<T> {
    T read(byte[] page, int index);
  }

  /** Several for each range that prefixes of one length can give, so that few collide. */
  private static int unionSlots(PageDirectory directory) {
    return 4 * directory.idLimit() / LEAST_UNITED;
  }

  private byte[] page(int position, Block.Kind kind, int number, Pages pages) {
    byte[] page = cached.get(position);
    if (page == null) {
      page = read(kind, number, pages);
      cached.put(position, page, page.length);
    }
    return page;
  }

  private byte[] read(Block.Kind kind, int number, Pages pages) {
    byte[] page = pages.get(Block.keyOf(block.id(), field, kind, number));
    Packed.FORMAT.open(page);
    return page;
  }
}
