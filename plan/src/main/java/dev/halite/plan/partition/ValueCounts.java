package dev.halite.plan.partition;

import static java.util.Objects.requireNonNull;

import dev.halite.config.values.Binary;
import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Aggregate;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The exact percentiles and MODE, from each distinct value and how often it occurs. New values wait
 * in a buffer, which is sorted into the others when it is as long as they are. Its state is the
 * counts as bytes, then the values in ascending order.
 */
final class ValueCounts implements Accumulator {
  private static final int SHORTEST_BUFFER = 256;
  private static final Object[] NO_VALUES = {};
  private static final long[] NO_COUNTS = {};

  private final ArrayList<Object> buffer = new ArrayList<>();
  private Object[] values = NO_VALUES;
  private long[] counts = NO_COUNTS;
  private long total;
  private long bytes;

  @Override
  public long add(Object value) {
    long before = bytes;
    buffer.add(value);
    bytes += sizeOf(value);
    if (buffer.size() >= Math.max(SHORTEST_BUFFER, values.length)) {
      sortBuffer();
    }
    return bytes - before;
  }

  @Override
  public long merge(Iterator<@Nullable Object> state) {
    long before = bytes;
    byte[] packed = ((Binary) requireNonNull(state.next())).bytes();
    long[] otherCounts = new long[packed.length / Long.BYTES];
    ByteBuffer.wrap(packed).asLongBuffer().get(otherCounts);
    Object[] others = new Object[otherCounts.length];
    for (int i = 0; i < others.length; i++) {
      others[i] = requireNonNull(state.next());
      bytes += sizeOf(others[i]);
    }
    include(others, otherCounts);
    return bytes - before;
  }

  @Override
  public void writeState(List<@Nullable Object> row) {
    sortBuffer();
    ByteBuffer packed = ByteBuffer.allocate(counts.length * Long.BYTES);
    packed.asLongBuffer().put(counts);
    row.add(new Binary(packed.array()));
    row.addAll(Arrays.asList(values));
  }

  @Override
  public @Nullable Object result(Aggregate asked) {
    sortBuffer();
    if (total == 0) {
      return null;
    } else if (asked.kind() == Aggregate.Kind.MODE) {
      return commonest(requireNonNull(asked.rank()).descending());
    }
    Ranks ranks = new Ranks(asked, total, position -> values[Ranks.indexOf(counts, position)]);
    return asked.kind() == Aggregate.Kind.PERCENTILE_DISC ? ranks.discrete() : ranks.continuous();
  }

  private Object commonest(boolean highestOfTies) {
    int best = 0;
    for (int i = 1; i < counts.length; i++) {
      if (counts[i] > counts[best] || (highestOfTies && counts[i] == counts[best])) {
        best = i;
      }
    }
    return values[best];
  }

  private void sortBuffer() {
    if (!buffer.isEmpty()) {
      Object[] sorted = buffer.toArray();
      buffer.clear();
      buffer.trimToSize();
      Arrays.sort(sorted, Values::compare);
      long[] ones = new long[sorted.length];
      Arrays.fill(ones, 1);
      include(sorted, ones);
    }
  }

  /** Merges in ascending values, whose memory is already counted. They may repeat. */
  private void include(Object[] others, long[] otherCounts) {
    Object[] merged = new Object[values.length + others.length];
    long[] mergedCounts = new long[merged.length];
    int size = 0;
    int mine = 0;
    int theirs = 0;
    while (mine < values.length || theirs < others.length) {
      boolean own =
          theirs == others.length
              || (mine < values.length && Values.compare(values[mine], others[theirs]) <= 0);
      Object value = own ? values[mine] : others[theirs];
      long count = own ? counts[mine++] : otherCounts[theirs++];
      if (!own && size > 0 && Values.compare(merged[size - 1], value) == 0) {
        bytes -= sizeOf(value);
      } else {
        merged[size++] = value;
      }
      mergedCounts[size - 1] += count;
      total += own ? 0 : count;
    }
    values = Arrays.copyOf(merged, size);
    counts = Arrays.copyOf(mergedCounts, size);
  }

  private static long sizeOf(Object value) {
    return SizeEstimator.of(value) + Long.BYTES;
  }
}
