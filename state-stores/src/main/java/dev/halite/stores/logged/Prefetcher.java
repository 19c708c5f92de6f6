package dev.halite.stores.logged;

import dev.halite.stores.rocks.RocksCursor;
import dev.halite.stores.rocks.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads many committed values at once, in one range of keys. New keys often ascend, as serial
 * numbers and times do, and a key above the highest stored key needs no lookup.
 */
final class Prefetcher {
  private final LoggedRocks committed;
  private final byte[] end;

  /** An upper bound of the committed keys in the range. */
  private byte[] highest;

  /** The range runs from {@code start} up to, but without, {@code end}. */
  Prefetcher(LoggedRocks committed, byte[] start, byte[] end) {
    this.committed = committed;
    this.end = end;
    try (Snapshot snapshot = committed.snapshot()) {
      RocksCursor cursor = snapshot.cursor(start, end);
      highest = cursor.last() ? cursor.key() : start;
    }
  }

  /** Must be called with the changes of every commit. */
  void noteCommitted(Collection<KeyValueChange> changes) {
    for (KeyValueChange change : changes) {
      if (isAbove(change.key(), highest) && isAbove(end, change.key())) {
        highest = change.key();
      }
    }
  }

  /** The values of keys in the range, in their order. */
  Iterator<byte @Nullable []> read(List<byte[]> keys) {
    List<byte[]> possible = new ArrayList<>(keys);
    possible.removeIf(key -> isAbove(key, highest));
    Iterator<byte @Nullable []> found = committed.multiGet(possible);
    Iterator<byte[]> asked = keys.iterator();
    return new Iterator<byte @Nullable []>() {
      @Override
      public boolean hasNext() {
        return asked.hasNext();
      }

      @Override
      public byte @Nullable [] next() {
        return isAbove(asked.next(), highest) ? null : found.next();
      }
    };
  }

  private static boolean isAbove(byte[] key, byte[] other) {
    return Arrays.compareUnsigned(key, other) > 0;
  }
}
