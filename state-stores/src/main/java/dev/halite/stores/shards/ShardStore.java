package dev.halite.stores.shards;

import com.google.common.collect.Iterators;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import dev.halite.config.errors.HaliteException;
import dev.halite.stores.logged.KeyValueChange;
import dev.halite.stores.logged.LoggedRocks;
import dev.halite.stores.logged.WriteBuffer;
import dev.halite.stores.rocks.Rocks;
import dev.halite.stores.rocks.RocksCursor;
import dev.halite.stores.rocks.Snapshot;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.stores.search.SearchStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One shard of a shared pool. Each tenant's store lies under the tenant's id, and keeps its own
 * offset of the log. The shard's offset is written after theirs, so it is never ahead of what a
 * crash leaves. One thread at a time may call it.
 *
 * <pre>
 * 00                          the shard's offset, as in {@link LoggedRocks}
 * 0000000000000000 01         the shard's state
 * id (8), key                 a tenant's key, as in the log
 * ffffffffffffffff, log key   a stray: a key of a dropped tenant that no store has taken
 * </pre>
 */
public final class ShardStore implements AutoCloseable {
  private static final byte[] STATE_KEY = Bytes.concat(Longs.toByteArray(0), new byte[] {1});
  private static final byte[] STRAYS = Longs.toByteArray(-1);

  /** No store has a key below the first or from the second on. */
  private static final byte[] FIRST_KEY = {0, 0};

  private static final byte[] END_KEY = {(byte) 0xff};
  private static final int KEYS_PER_READ = 1024;
  private static final Logger LOG = LoggerFactory.getLogger(ShardStore.class);

  private final Rocks rocks;
  private final LoggedRocks log;
  private final Rocks strays;
  private final StoreResources resources;
  private boolean mayHaveStrays;

  private ShardStore(Rocks rocks, StoreResources resources) {
    this.rocks = rocks;
    this.resources = resources;
    log = LoggedRocks.over(rocks, resources);
    strays = rocks.under(STRAYS);
    mayHaveStrays = strays().hasNext();
  }

  public static ShardStore open(Path folder, StoreResources resources, Rocks.Workload workload) {
    Rocks rocks = Rocks.open(folder, resources, workload);
    try {
      return new ShardStore(rocks, resources);
    } catch (RuntimeException e) {
      rocks.close();
      throw e;
    }
  }

  /** The key of the shard's state, in the store and in a changelog. */
  public static byte[] stateKey() {
    return STATE_KEY.clone();
  }

  public StoreLocation.Shared locationOf(long tenant) {
    return new StoreLocation.Shared(rocks, Longs.toByteArray(tenant));
  }

  public OptionalLong durableOffset() {
    return log.durableOffset();
  }

  public byte @Nullable [] state() {
    return log.get(STATE_KEY);
  }

  /**
   * Notes that the tenants have written all of the log up to an offset, and stores any new state.
   */
  public void commit(long offset, byte @Nullable [] newState) {
    log.commit(
        offset, newState == null ? List.of() : List.of(new KeyValueChange(STATE_KEY, newState)));
  }

  /** The ids of all tenants that have keys here, found with one seek for each. */
  public List<Long> tenants() {
    List<Long> ids = new ArrayList<>();
    try (Snapshot snapshot = rocks.snapshot()) {
      RocksCursor cursor = snapshot.cursor(Longs.toByteArray(1), STRAYS);
      for (long from = 1;
          cursor.seek(Longs.toByteArray(from));
          from = ids.get(ids.size() - 1) + 1) {
        ids.add(Longs.fromByteArray(cursor.key()));
      }
    }
    return ids;
  }

  /** The keys that a tenant has in the log, without its id. Its store must be closed. */
  public Iterator<byte[]> logKeysOf(long tenant) {
    StoreLocation.Shared location = locationOf(tenant);
    Rocks keys = rocks.under(location.prefix());
    return LoggedRocks.isIn(keys) ? keysIn(keys) : SearchStore.logKeysIn(location, resources);
  }

  /** Deletes a tenant's store, and has RocksDB rewrite the files that held it. */
  public void erase(long tenant) {
    byte[] from = Longs.toByteArray(tenant);
    byte[] to = Longs.toByteArray(tenant + 1);
    try (Snapshot snapshot = rocks.snapshot()) {
      if (!snapshot.cursor(from, to).first()) {
        return;
      }
    }
    rocks.write(batch -> batch.deleteRange(from, to));
    resources.background().execute(() -> compact(from, to));
  }

  /** Applies a record of a tenant that has no store any more: only its key is kept. */
  public void applyStray(byte[] logKey, boolean isTombstone) {
    if (!isTombstone) {
      mayHaveStrays = true;
      strays.write(batch -> batch.put(logKey, new byte[0]));
    } else if (mayHaveStrays) {
      strays.write(batch -> batch.delete(logKey));
    }
  }

  /** The log keys of the strays. */
  public Iterator<byte[]> strays() {
    return keysIn(strays);
  }

  @Override
  public void close() {
    log.close();
  }

  /** Reads in parts, so that no snapshot stays open between the calls of the iterator. */
  private static Iterator<byte[]> keysIn(Rocks store) {
    return Iterators.concat(
        Stream.iterate(
                readKeys(store, FIRST_KEY),
                keys -> !keys.isEmpty(),
                keys -> readKeys(store, WriteBuffer.successorOf(keys.get(keys.size() - 1))))
            .map(List::iterator)
            .iterator());
  }

  private static List<byte[]> readKeys(Rocks store, byte[] from) {
    List<byte[]> keys = new ArrayList<>();
    try (Snapshot snapshot = store.snapshot()) {
      RocksCursor cursor = snapshot.cursor(from, END_KEY);
      for (boolean found = cursor.first();
          found && keys.size() < KEYS_PER_READ;
          found = cursor.next()) {
        keys.add(cursor.key());
      }
    }
    return keys;
  }

  private void compact(byte[] from, byte[] to) {
    try {
      rocks.compact(from, to);
    } catch (HaliteException closed) {
      LOG.debug("A shard was closed before it was compacted.", closed);
    } catch (RuntimeException e) {
      LOG.warn("A shard could not be compacted, and keeps the space for now.", e);
    }
  }
}
