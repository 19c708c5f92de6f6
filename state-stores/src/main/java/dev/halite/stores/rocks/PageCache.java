package dev.halite.stores.rocks;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.primitives.Ints;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A bounded cache of pages read from RocksDB: a hit saves a native call and a copy. Each owner
 * keeps its pages in a {@link PageTable}, so a lookup is an array access. The cache only decides
 * which pages to evict, from a sample of their uses.
 */
public final class PageCache {
  private static final int ENTRY_OVERHEAD_BYTES = 160;
  private static final int USES_PER_SAMPLE = 8;

  private final long maxBytes;

  /** The size in bytes of each cached page. */
  private final Cache<PageRef, Integer> cache;

  private record PageRef(PageTable<?> table, int index) {}

  PageCache(long maxBytes) {
    this.maxBytes = maxBytes;
    cache =
        Caffeine.newBuilder()
            .maximumWeight(maxBytes)
            .weigher((PageRef ref, Integer bytes) -> bytes)
            .evictionListener((ref, bytes, cause) -> requireNonNull(ref).table().clear(ref))
            .executor(Runnable::run)
            .build();
  }

  public <P> PageTable<P> newTable(Object owner, int size) {
    return new PageTable<>(owner, size);
  }

  /** Evicts the pages of discarded owners, which would otherwise crowd out new pages. */
  public void evict(Set<?> owners) {
    if (!owners.isEmpty()) {
      cache.asMap().keySet().removeIf(ref -> owners.contains(ref.table().owner));
    }
  }

  /** Shrinks the cache by the bytes that tails use. Each call replaces the previous one. */
  void leaveRoomFor(long bytes) {
    cache.policy().eviction().orElseThrow().setMaximum(maxBytes - bytes);
  }

  long usedBytes() {
    return cache.policy().eviction().orElseThrow().weightedSize().orElseThrow();
  }

  /** An array of immutable pages, any of which may be evicted at any time. Thread-safe. */
  public final class PageTable<P> {
    private final Object owner;
    private final AtomicReferenceArray<@Nullable P> pages;

    private PageTable(Object owner, int size) {
      this.owner = owner;
      this.pages = new AtomicReferenceArray<>(size);
    }

    public @Nullable P get(int index) {
      P page = pages.get(index);
      if (page != null && ThreadLocalRandom.current().nextInt(USES_PER_SAMPLE) == 0) {
        var unused = cache.getIfPresent(new PageRef(this, index));
      }
      return page;
    }

    /** Caches a page, unless another thread just has. */
    public void put(int index, P page, long heapBytes) {
      if (pages.compareAndSet(index, null, page)) {
        cache.put(new PageRef(this, index), Ints.saturatedCast(heapBytes + ENTRY_OVERHEAD_BYTES));
      }
    }

    /** Caches a page in place of any other, or gives a page that has grown its new size. */
    public void replace(int index, P page, long heapBytes) {
      pages.set(index, page);
      cache.put(new PageRef(this, index), Ints.saturatedCast(heapBytes + ENTRY_OVERHEAD_BYTES));
    }

    private void clear(PageRef ref) {
      pages.set(ref.index(), null);
    }
  }
}
