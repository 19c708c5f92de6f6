package dev.halite.stores.logged;

import dev.halite.stores.rocks.RocksCursor;
import dev.halite.stores.rocks.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads many committed values at once, in one range of keys. New keys often ascend, as serial
 * numbers and times do, and a key above the highest stored key needs no lookup. Row ids ascend
 * within each record log or request, so one seek shows that a whole run of them is new.
 */
final class Prefetcher {
  /** Row ids that share this many bytes of their stored keys belong to one sequence. */
  private static final int SEQUENCE_BYTES = 9;

  /** Fewer keys than this are cheaper to look up than to seek. */
  private static final int SHORTEST_RUN = 8;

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

  /**
   * The values of keys in the range, in their order.
   *
   * @param appended whether the keys are row ids, which ascend within each of many sequences
   */
  Iterator<byte @Nullable []> read(List<byte[]> keys, boolean appended) {
    BitSet absent = appended ? inEmptyRanges(keys) : new BitSet();
    List<byte[]> possible = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      if (absent.get(i) || isAbove(keys.get(i), highest)) {
        absent.set(i);
      } else {
        possible.add(keys.get(i));
      }
    }
    Iterator<byte @Nullable []> found = committed.multiGet(possible);
    return new Iterator<byte @Nullable []>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < keys.size();
      }

      @Override
      public byte @Nullable [] next() {
        return absent.get(next++) ? null : found.next();
      }
    };
  }

  /** The positions of the keys in those ascending runs whose whole range holds nothing. */
  private BitSet inEmptyRanges(List<byte[]> keys) {
    BitSet absent = new BitSet();
    int start = 0;
    for (int end = 1; end <= keys.size(); end++) {
      if (end == keys.size() || !continues(keys.get(end - 1), keys.get(end))) {
        absent.set(
            start, end, end - start >= SHORTEST_RUN && isEmpty(keys.get(start), keys.get(end - 1)));
        start = end;
      }
    }
    return absent;
  }

  private static boolean continues(byte[] previous, byte[] key) {
    return Arrays.mismatch(previous, key) >= SEQUENCE_BYTES && isAbove(key, previous);
  }

  private boolean isEmpty(byte[] first, byte[] last) {
    if (isAbove(first, highest)) {
      return true;
    }
    try (Snapshot snapshot = committed.snapshot()) {
      return !snapshot.cursor(first, WriteBuffer.successorOf(last)).first();
    }
  }

  private static boolean isAbove(byte[] key, byte[] other) {
    return Arrays.compareUnsigned(key, other) > 0;
  }
}
