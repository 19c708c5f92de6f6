package dev.halite.plan.partition;

import static java.util.Objects.requireNonNull;

import dev.halite.config.values.Binary;
import dev.halite.plan.expressions.Aggregate;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * APPROX_PERCENTILE, from a histogram whose buckets are numbers without their last bits. It drops
 * as few bits as keep the buckets few, so a small group is exact, and it always keeps enough for an
 * error below 1%.
 *
 * <p>Unlike a t-digest, the histogram depends only on the values and not on their order, so every
 * access path, layout and page gives the same answer. Its state is one value of bytes: the number
 * of dropped bits, the lowest and the highest value, then each bucket and its count.
 */
final class PercentileSketch implements Accumulator {
  private static final int USUAL_BUCKETS = 2048;

  /**
   * Leaves 6 of a double's 52 bits of fraction: the middle of a bucket is within 1/128 of its
   * values.
   */
  private static final int MOST_DROPPED_BITS = 46;

  private static final int BUCKET_BYTES = Double.BYTES + Long.BYTES;

  private int droppedBits;

  /** The extremes are by the order of values, in which NaN is last. */
  private double lowest = Double.NaN;

  private double highest = Double.NEGATIVE_INFINITY;
  private double[] buckets = {};
  private long[] counts = {};
  private int size;

  @Override
  public long add(Object value) {
    int capacity = buckets.length;
    double number = ((Number) value).doubleValue() + 0.0;
    widen(number, number);
    count(number, 1);
    return (long) BUCKET_BYTES * (buckets.length - capacity);
  }

  @Override
  public long merge(Iterator<@Nullable Object> state) {
    int capacity = buckets.length;
    ByteBuffer other = ByteBuffer.wrap(((Binary) requireNonNull(state.next())).bytes());
    int otherDroppedBits = other.get();
    if (otherDroppedBits > droppedBits) {
      coarsen(otherDroppedBits);
    }
    widen(other.getDouble(), other.getDouble());
    while (other.hasRemaining()) {
      count(other.getDouble(), other.getLong());
    }
    return (long) BUCKET_BYTES * (buckets.length - capacity);
  }

  @Override
  public void writeState(List<@Nullable Object> row) {
    ByteBuffer state = ByteBuffer.allocate(1 + 2 * Double.BYTES + BUCKET_BYTES * size);
    state.put((byte) droppedBits).putDouble(lowest).putDouble(highest);
    for (int i = 0; i < size; i++) {
      state.putDouble(buckets[i]).putLong(counts[i]);
    }
    row.add(new Binary(state.array()));
  }

  @Override
  public @Nullable Object result(Aggregate asked) {
    long total = Arrays.stream(counts, 0, size).sum();
    return total == 0
        ? null
        : new Ranks(asked, total, position -> estimate(position, total)).continuous();
  }

  private double estimate(long position, long total) {
    if (position == 0 || position == total - 1) {
      return position == 0 ? lowest : highest;
    }
    double bucket = buckets[Ranks.indexOf(counts, position)];
    if (bucket == 0 || !Double.isFinite(bucket)) {
      return bucket;
    }
    double middle =
        Double.longBitsToDouble(Double.doubleToLongBits(bucket) | ((1L << droppedBits) >> 1));
    return middle > highest ? highest : Math.max(middle, lowest);
  }

  private void widen(double low, double high) {
    lowest = Double.compare(low, lowest) < 0 ? low : lowest;
    highest = Double.compare(high, highest) > 0 ? high : highest;
  }

  private void count(double number, long times) {
    double bucket = bucketOf(number);
    int found = Arrays.binarySearch(buckets, 0, size, bucket);
    if (found >= 0) {
      counts[found] += times;
      return;
    }
    if (size == buckets.length) {
      buckets = Arrays.copyOf(buckets, size + size / 2 + 2);
      counts = Arrays.copyOf(counts, buckets.length);
    }
    int at = -found - 1;
    System.arraycopy(buckets, at, buckets, at + 1, size - at);
    System.arraycopy(counts, at, counts, at + 1, size - at);
    buckets[at] = bucket;
    counts[at] = times;
    size++;
    while (size > USUAL_BUCKETS && droppedBits < MOST_DROPPED_BITS) {
      coarsen(droppedBits + 1);
    }
  }

  private void coarsen(int newDroppedBits) {
    droppedBits = newDroppedBits;
    int kept = 0;
    for (int i = 0; i < size; i++) {
      double bucket = bucketOf(buckets[i]);
      if (kept > 0 && Double.compare(buckets[kept - 1], bucket) == 0) {
        counts[kept - 1] += counts[i];
      } else {
        buckets[kept] = bucket;
        counts[kept++] = counts[i];
      }
    }
    size = kept;
  }

  private double bucketOf(double number) {
    return Double.longBitsToDouble(Double.doubleToLongBits(number) & (-1L << droppedBits)) + 0.0;
  }
}
