package dev.halite.stores.logged;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.halite.stores.rocks.Cursor;
import dev.halite.stores.rocks.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A task's view of its store: what is committed, under the changes that are not yet. A change is
 * first given to the log and then committed, so the store never holds what its log lacks.
 */
public final class WriteBuffer {
  private static final Hasher64 HASHER = Hashing.komihash5_0();

  private final LoggedRocks committed;
  private final Prefetcher prefetcher;

  // In the order of arrival, which is often nearly that of the keys: cheap to sort and to compress.
  private Map<Key, Change> unlogged = new LinkedHashMap<>();
  private Map<Key, Change> logged = new LinkedHashMap<>();

  /** Keys differ in few bytes, on which the usual hash of an array collides. */
  private record Key(byte[] bytes) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key && Arrays.equals(bytes, key.bytes);
    }

    @Override
    public int hashCode() {
      return HASHER.hashBytesToInt(bytes);
    }
  }

  /** Keys from {@code prefetchFrom} up to, but without, {@code prefetchTo} can be prefetched. */
  public WriteBuffer(LoggedRocks committed, byte[] prefetchFrom, byte[] prefetchTo) {
    this.committed = committed;
    this.prefetcher = new Prefetcher(committed, prefetchFrom, prefetchTo);
  }

  public byte @Nullable [] get(byte[] key) {
    Change change = changeOf(key);
    return change != null ? change.value() : committed.get(key);
  }

  /** The committed values of many keys at once, to be passed to {@link #getOver}. */
  public List<byte @Nullable []> prefetch(List<byte[]> keys) {
    return prefetcher.read(keys);
  }

  /** The value of a key whose committed value has been read since the last commit. */
  public byte @Nullable [] getOver(byte[] key, byte @Nullable [] prefetched) {
    Change change = changeOf(key);
    return change != null ? change.value() : prefetched;
  }

  /** Null removes the key. */
  public void put(byte[] key, byte @Nullable [] value) {
    unlogged.put(new Key(key), new Change(key, value));
  }

  /** The first keys from {@code from} up to, but without, {@code to}, with their values. */
  public List<Change> range(byte[] from, byte[] to, int limit) {
    List<Change> found = bufferedIn(from, to);
    try (Snapshot snapshot = committed.snapshot()) {
      Cursor cursor = snapshot.cursor(from, to);
      int taken = 0;
      for (boolean more = cursor.first(); more && taken < limit; more = cursor.next()) {
        byte[] key = cursor.key();
        if (changeOf(key) == null) {
          found.add(new Change(key, cursor.value()));
          taken++;
        }
      }
    }
    found.sort((left, right) -> Arrays.compareUnsigned(left.key(), right.key()));
    return found.subList(0, Math.min(limit, found.size()));
  }

  /** A bound that is above every key in the range, and as low as is easily found. */
  public byte[] endOf(byte[] from, byte[] to) {
    List<byte[]> highest = new ArrayList<>(List.of(from));
    bufferedIn(from, to).forEach(change -> highest.add(change.key()));
    try (Snapshot snapshot = committed.snapshot()) {
      Cursor cursor = snapshot.cursor(from, to);
      if (cursor.last()) {
        highest.add(cursor.key());
      }
    }
    return successorOf(Collections.max(highest, Arrays::compareUnsigned));
  }

  /** The least key above this one. */
  public static byte[] successorOf(byte[] key) {
    return Arrays.copyOf(key, key.length + 1);
  }

  /** Gives out the last change to each key since the previous call. */
  public void drain(BiConsumer<byte[], byte @Nullable []> log) {
    if (!unlogged.isEmpty()) {
      unlogged.values().forEach(change -> log.accept(change.key(), change.value()));
      if (logged.isEmpty()) {
        logged = unlogged;
      } else {
        logged.putAll(unlogged);
      }
      unlogged = new LinkedHashMap<>();
    }
  }

  /** Commits what has been given to the log. */
  public void commit(long offset) {
    prefetcher.noteCommitted(logged.values());
    committed.commit(offset, new ArrayList<>(logged.values()));
    logged = new LinkedHashMap<>();
  }

  private @Nullable Change changeOf(byte[] key) {
    Key wrapped = new Key(key);
    Change change = unlogged.isEmpty() ? null : unlogged.get(wrapped);
    return change != null || logged.isEmpty() ? change : logged.get(wrapped);
  }

  private List<Change> bufferedIn(byte[] from, byte[] to) {
    List<Change> found = new ArrayList<>();
    for (Change change : unlogged.values()) {
      if (isValueIn(change, from, to)) {
        found.add(change);
      }
    }
    logged.forEach(
        (key, change) -> {
          if (isValueIn(change, from, to) && !unlogged.containsKey(key)) {
            found.add(change);
          }
        });
    return found;
  }

  private static boolean isValueIn(Change change, byte[] from, byte[] to) {
    return change.value() != null
        && Arrays.compareUnsigned(change.key(), to) < 0
        && Arrays.compareUnsigned(change.key(), from) >= 0;
  }
}
