package dev.halite.topology.pools;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.primitives.Bytes;
import dev.halite.stores.shards.ShardStore;
import dev.halite.topology.kafka.Address;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Removes dropped tenants from a shard's log and store. The owner sends a tombstone for each key
 * that the tenant's store holds, and then the tenant's <em>end mark</em>: a tombstone of its key
 * {@code 00}. Every copy keeps the store until it has read that mark, so a new owner can start
 * again.
 *
 * <p>A record that arrives after its tenant's store was closed is kept as a stray, and gets a
 * tombstone too.
 */
final class TenantPurge {
  private static final byte[] END_MARK = {0};
  private static final int KEYS_PER_STEP = 4096;

  private final ShardStore store;
  private final LongPredicate isPast;

  /** The tenants whose end marks have yet to be sent. */
  private final Deque<Long> dropped = new ArrayDeque<>();

  private final List<CompletableFuture<?>> sent = new ArrayList<>();

  /** The remaining keys of the first of {@link #dropped} or, if there is none, of the strays. */
  private @Nullable Iterator<byte[]> keys;

  private boolean hasNewStrays;

  /** Appends a tombstone to the shard's log. */
  interface Tombstones {
    CompletableFuture<?> send(byte[] logKey);
  }

  /**
   * Strays are spared until their id {@code isPast}, since the catalog may yet get its end back.
   */
  TenantPurge(ShardStore store, LongPredicate isPast) {
    this.store = store;
    this.isPast = isPast;
  }

  static boolean isEndMark(byte[] logKey, byte @Nullable [] value) {
    return value == null && logKey.length == Long.BYTES + 1 && logKey[Long.BYTES] == END_MARK[0];
  }

  /** Starts again from what the store holds. */
  void restart(Collection<Long> closedTenants) {
    dropped.clear();
    dropped.addAll(closedTenants);
    sent.clear();
    keys = null;
    hasNewStrays = true;
  }

  /** Adds a tenant whose store has been closed. */
  void add(long tenant) {
    if (dropped.isEmpty()) {
      // The strays must wait: one of them may be this tenant's barrier, whose key is the end
      // mark's.
      hasNewStrays |= keys != null;
      keys = null;
    }
    dropped.add(tenant);
  }

  /** Applies a record of the log whose tenant has no open store. */
  void apply(byte[] logKey, byte @Nullable [] value) {
    store.applyStray(logKey, value == null);
    hasNewStrays |= value != null;
    if (isEndMark(logKey, value)) {
      long tenant = Address.tenantOf(logKey);
      if (Long.valueOf(tenant).equals(dropped.peek())) {
        keys = null;
      }
      dropped.remove(tenant);
      store.erase(tenant);
    }
  }

  /** Sends some tombstones once the last ones have been taken. Returns whether more is to do. */
  boolean step(Tombstones tombstones) {
    if (!sent.stream().allMatch(CompletableFuture::isDone)) {
      return true;
    } else if (sent.stream().anyMatch(CompletableFuture::isCompletedExceptionally)) {
      keys = null;
      hasNewStrays = true;
    }
    sent.clear();
    if (keys == null && !begin()) {
      return false;
    }
    Iterator<byte[]> remaining = requireNonNull(keys);
    if (remaining.hasNext()) {
      while (remaining.hasNext() && sent.size() < KEYS_PER_STEP && !hasJustFailed()) {
        sent.add(tombstones.send(remaining.next()));
      }
    } else if (dropped.isEmpty()) {
      keys = null;
    } else {
      // The tenant leaves the queue when the mark is applied. Until then each step repeats it.
      sent.add(tombstones.send(logKeyOf(dropped.getFirst(), END_MARK)));
    }
    return true;
  }

  private boolean begin() {
    if (!dropped.isEmpty()) {
      long tenant = dropped.getFirst();
      keys = Iterators.transform(store.logKeysOf(tenant), key -> logKeyOf(tenant, key));
    } else if (hasNewStrays) {
      hasNewStrays = false;
      keys = Iterators.filter(store.strays(), key -> isPast.test(Address.tenantOf(key)));
    }
    return keys != null;
  }

  /** While Kafka is down, each send blocks for seconds before it fails. */
  private boolean hasJustFailed() {
    return !sent.isEmpty() && sent.get(sent.size() - 1).isCompletedExceptionally();
  }

  private static byte[] logKeyOf(long tenant, byte[] key) {
    return Bytes.concat(Address.prefixOf(tenant), key);
  }
}
