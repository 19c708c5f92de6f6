package dev.halite.stores.logged;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.halite.stores.rocks.RocksCursor;
import dev.halite.stores.rocks.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A task's view of its store: the committed records, overlaid with the uncommitted changes. A
 * change is logged first and committed afterwards, so the store never holds what its log lacks.
 */
public final class WriteBuffer {
  private static final Hasher64 HASHER = Hashing.komihash5_0();

  /** What a change takes on the heap beside its key and its value. */
  private static final int CHANGE_BYTES = 128;

  private static final int SLICE_BYTES = 1 << 20;

  private final LoggedRocks committed;
  private final Prefetcher prefetcher;

  // In the order of arrival, which is often nearly that of the keys: cheap to sort and to compress.
  private Map<Key, KeyValueChange> unlogged = new LinkedHashMap<>();
  private Map<Key, KeyValueChange> logged = new LinkedHashMap<>();
  private long unloggedBytes;
  private long loggedBytes;

  /** The first records of a range, and whether more may follow. */
  public record Slice(List<KeyValueChange> changes, boolean hasMore) {}

  /** A map key with its own hash: the usual one collides on keys that differ in few bytes. */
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
    KeyValueChange change = changeOf(key);
    return change != null ? change.value() : committed.get(key);
  }

  /** The committed values of many keys at once, to be passed to {@link #getOver}. */
  public Iterator<byte @Nullable []> prefetch(List<byte[]> keys, boolean areRowIds) {
    return prefetcher.read(keys, areRowIds);
  }

  /** A key's buffered value, or else {@code prefetched}, which was read since the last commit. */
  public byte @Nullable [] getOver(byte[] key, byte @Nullable [] prefetched) {
    KeyValueChange change = changeOf(key);
    return change != null ? change.value() : prefetched;
  }

  /** A null value removes the key. */
  public void put(byte[] key, byte @Nullable [] value) {
    KeyValueChange change = new KeyValueChange(key, value);
    KeyValueChange replaced = unlogged.put(new Key(key), change);
    unloggedBytes += bytesOf(change) - (replaced == null ? 0 : bytesOf(replaced));
  }

  /** The memory of the changes that are not committed. */
  public long bytes() {
    return unloggedBytes + loggedBytes;
  }

  /** The first keys from {@code from} up to, but without, {@code to}, with their values. */
  public List<KeyValueChange> range(byte[] from, byte[] to, int limit) {
    return slice(from, to, limit, Long.MAX_VALUE).changes();
  }

  /** As {@link #range}, for values that may be large: it also ends after about a megabyte. */
  public Slice slice(byte[] from, byte[] to, int limit) {
    return slice(from, to, limit, SLICE_BYTES);
  }

  private Slice slice(byte[] from, byte[] to, int limit, long mostBytes) {
    List<KeyValueChange> found = new ArrayList<>();
    byte[] end = to;
    boolean cut = false;
    try (Snapshot snapshot = committed.snapshot()) {
      RocksCursor cursor = snapshot.cursor(from, to);
      long bytes = 0;
      for (boolean more = cursor.first(); more && !cut; more = cursor.next()) {
        byte[] key = cursor.key();
        if (changeOf(key) == null) {
          KeyValueChange change = new KeyValueChange(key, cursor.value());
          found.add(change);
          bytes += bytesOf(change);
          cut = found.size() >= limit || bytes >= mostBytes;
          end = cut ? successorOf(key) : to;
        }
      }
    }
    found.addAll(bufferedIn(from, end));
    found.sort((left, right) -> Arrays.compareUnsigned(left.key(), right.key()));
    return new Slice(found.subList(0, Math.min(limit, found.size())), cut || found.size() > limit);
  }

  /** The least key above all stored and buffered keys in the range, and above {@code from}. */
  public byte[] endOf(byte[] from, byte[] to) {
    List<byte[]> highest = new ArrayList<>(List.of(from));
    bufferedIn(from, to).forEach(change -> highest.add(change.key()));
    try (Snapshot snapshot = committed.snapshot()) {
      RocksCursor cursor = snapshot.cursor(from, to);
      if (cursor.last()) {
        highest.add(cursor.key());
      }
    }
    return successorOf(Collections.max(highest, Arrays::compareUnsigned));
  }

  public static byte[] successorOf(byte[] key) {
    return Arrays.copyOf(key, key.length + 1);
  }

  /** Emits the last change to each key since the previous call. */
  public void drain(BiConsumer<byte[], byte @Nullable []> log) {
    if (!unlogged.isEmpty()) {
      unlogged.values().forEach(change -> log.accept(change.key(), change.value()));
      if (logged.isEmpty()) {
        logged = unlogged;
      } else {
        logged.putAll(unlogged);
      }
      unlogged = new LinkedHashMap<>();
      loggedBytes += unloggedBytes;
      unloggedBytes = 0;
    }
  }

  /** Commits the changes that {@link #drain} has emitted. */
  public void commit(long offset) {
    prefetcher.noteCommitted(logged.values());
    committed.commit(offset, new ArrayList<>(logged.values()));
    logged = new LinkedHashMap<>();
    loggedBytes = 0;
  }

  private static long bytesOf(KeyValueChange change) {
    return (long) CHANGE_BYTES
        + change.key().length
        + (change.value() == null ? 0 : change.value().length);
  }

  private @Nullable KeyValueChange changeOf(byte[] key) {
    Key wrapped = new Key(key);
    KeyValueChange change = unlogged.isEmpty() ? null : unlogged.get(wrapped);
    return change != null || logged.isEmpty() ? change : logged.get(wrapped);
  }

  private List<KeyValueChange> bufferedIn(byte[] from, byte[] to) {
    List<KeyValueChange> found = new ArrayList<>();
    for (KeyValueChange change : unlogged.values()) {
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

  private static boolean isValueIn(KeyValueChange change, byte[] from, byte[] to) {
    return change.value() != null
        && Arrays.compareUnsigned(change.key(), to) < 0
        && Arrays.compareUnsigned(change.key(), from) >= 0;
  }
}
