package dev.halite.stores.sorted;

import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Binary;
import dev.halite.stores.rocks.RocksCursor;
import dev.halite.stores.rocks.Snapshot;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One scan of stored keys, merged in order with an overlay that adds, replaces or hides keys. */
final class OverlaidScan {
  private final KeyRanges ranges;
  private final Map<Binary, @Nullable Binary> overlay;
  private final BiPredicate<Supplier<byte[]>, byte[]> visitor;

  /** The overlay's records that are within the ranges and have not been visited yet. */
  private final NavigableMap<byte[], byte[]> ahead;

  private boolean goesOn = true;

  /**
   * Prepares the scan.
   *
   * @param overlay a null value hides its key
   * @param visitor takes a key and a value, and returns false to end the scan
   */
  OverlaidScan(
      KeyRanges ranges,
      Map<Binary, @Nullable Binary> overlay,
      BiPredicate<Supplier<byte[]>, byte[]> visitor) {
    this.ranges = ranges;
    this.overlay = overlay;
    this.visitor = visitor;
    this.ahead = new TreeMap<>(ranges.order());
    overlay.forEach(
        (key, value) -> {
          if (value != null && ranges.contains(key.bytes())) {
            ahead.put(key.bytes(), value.bytes());
          }
        });
  }

  /** Returns the number of stored keys read. */
  long visit(Snapshot snapshot, Deadline deadline) {
    long read = ranges.visit(snapshot, deadline, this::visitStored);
    visitAll(ahead);
    return read;
  }

  private boolean visitStored(RocksCursor cursor) {
    byte[] key = cursor.key();
    visitAll(ahead.headMap(key, true));
    if (goesOn && !overlay.containsKey(new Binary(key))) {
      goesOn = visitor.test(() -> key, cursor.value());
    }
    return goesOn;
  }

  private void visitAll(NavigableMap<byte[], byte[]> values) {
    while (goesOn && !values.isEmpty()) {
      Map.Entry<byte[], byte[]> next = values.pollFirstEntry();
      goesOn = visitor.test(next::getKey, next.getValue());
    }
  }
}
