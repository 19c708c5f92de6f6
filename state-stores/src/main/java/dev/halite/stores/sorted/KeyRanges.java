package dev.halite.stores.sorted;

import static java.util.Objects.requireNonNull;
import static java.util.function.BinaryOperator.maxBy;
import static java.util.function.BinaryOperator.minBy;

import com.google.common.primitives.Bytes;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.partition.KeyScan;
import dev.halite.serdes.keys.KeyCodec;
import dev.halite.stores.partition.DeadlineWatch;
import dev.halite.stores.rocks.RocksCursor;
import dev.halite.stores.rocks.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The stored keys that a scan reads, as disjoint ranges in the order of reading. */
public final class KeyRanges {
  private static final Comparator<byte[]> ORDER = Arrays::compareUnsigned;

  private final List<ByteRange> ranges = new ArrayList<>();
  private final boolean reverse;

  private record ByteRange(byte[] from, byte[] to) {}

  /**
   * The ranges of a scan over keys that all start with a prefix.
   *
   * @param resumeKey where an earlier page ended, without the prefix
   * @param repeatResumeKey whether that key is read again
   */
  public KeyRanges(
      byte[] prefix,
      KeyCodec codec,
      KeyScan scan,
      byte @Nullable [] resumeKey,
      boolean repeatResumeKey) {
    reverse = scan.reverse();
    byte[] floor = prefix;
    byte[] ceiling = requireNonNull(KeyCodec.after(prefix));
    if (resumeKey != null) {
      byte[] at = Bytes.concat(prefix, resumeKey);
      byte[] justAfter = Arrays.copyOf(at, at.length + 1);
      if (reverse) {
        ceiling = repeatResumeKey ? justAfter : at;
      } else {
        floor = repeatResumeKey ? at : justAfter;
      }
    }
    List<KeyCodec.Span> spans =
        scan.ranges().stream()
            .map(codec::spanOf)
            .sorted(Comparator.comparing(KeyCodec.Span::from, ORDER))
            .toList();
    for (KeyCodec.Span span : spans) {
      byte[] from = maxBy(ORDER).apply(floor, Bytes.concat(prefix, span.from()));
      byte[] to =
          span.to() == null
              ? ceiling
              : minBy(ORDER).apply(ceiling, Bytes.concat(prefix, span.to()));
      if (ORDER.compare(from, to) < 0) {
        ranges.add(new ByteRange(from, to));
        floor = to;
      }
    }
    if (reverse) {
      Collections.reverse(ranges);
    }
  }

  /**
   * Calls the visitor with a cursor at each key, until it returns false.
   *
   * @return the number of keys visited
   */
  public long visit(Snapshot snapshot, Deadline deadline, Predicate<RocksCursor> visitor) {
    DeadlineWatch watch = new DeadlineWatch(deadline);
    long visited = 0;
    for (ByteRange range : ranges) {
      deadline.check();
      try (RocksCursor cursor = snapshot.cursor(range.from(), range.to())) {
        boolean found = reverse ? cursor.last() : cursor.first();
        for (; found; found = reverse ? cursor.previous() : cursor.next()) {
          watch.beforeRow();
          visited++;
          if (!visitor.test(cursor)) {
            return visited;
          }
        }
      }
    }
    return visited;
  }

  boolean contains(byte[] key) {
    for (ByteRange range : ranges) {
      if (ORDER.compare(range.from(), key) <= 0 && ORDER.compare(key, range.to()) < 0) {
        return true;
      }
    }
    return false;
  }

  /** The order in which keys are visited. */
  Comparator<byte[]> order() {
    return reverse ? ORDER.reversed() : ORDER;
  }
}
