package dev.halite.plan.partition;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import dev.halite.config.values.Binary;
import dev.halite.config.values.ValueHash;
import dev.halite.plan.expressions.Aggregate;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * APPROX_COUNT_DISTINCT. It keeps the hashes of a few values, so that small groups are exact and
 * cheap, and beyond that an UltraLogLog sketch with a standard error of 0.6%. Its state is either
 * the hashes or the registers; the length shows which.
 */
public final class DistinctSketch implements Accumulator {
  private static final int PRECISION = 14;
  private static final int REGISTERS = 1 << PRECISION;
  private static final int MOST_HASHES = 512;

  /** The distinct hashes, in ascending order. */
  private long[] hashes = new long[0];

  private @Nullable UltraLogLog sketch;

  @Override
  public long add(Object value) {
    return addHash(hashOf(value));
  }

  public static long hashOf(Object value) {
    return ValueHash.of(List.of(value));
  }

  @Override
  public long merge(Iterator<@Nullable Object> state) {
    byte[] bytes = ((Binary) requireNonNull(state.next())).bytes();
    long before = size();
    if (bytes.length == REGISTERS) {
      sketch().add(UltraLogLog.wrap(bytes));
    } else {
      for (ByteBuffer buffer = ByteBuffer.wrap(bytes); buffer.hasRemaining(); ) {
        addHash(buffer.getLong());
      }
    }
    return size() - before;
  }

  @Override
  public void writeState(List<@Nullable Object> row) {
    ByteBuffer buffer = ByteBuffer.allocate(hashes.length * Long.BYTES);
    buffer.asLongBuffer().put(hashes);
    row.add(new Binary(sketch == null ? buffer.array() : sketch.getState()));
  }

  @Override
  public Long result(Aggregate asked) {
    return sketch == null ? hashes.length : Math.round(sketch.getDistinctCountEstimate());
  }

  /** Adds a value by its {@link #hashOf}, and returns the bytes by which the state grew. */
  public long addHash(long hash) {
    if (sketch != null) {
      sketch.add(hash);
      return 0;
    }
    long before = size();
    int position = -Arrays.binarySearch(hashes, hash) - 1;
    if (position < 0) {
      return 0;
    } else if (hashes.length == MOST_HASHES) {
      sketch().add(hash);
    } else {
      long[] longer = Arrays.copyOf(hashes, hashes.length + 1);
      System.arraycopy(hashes, position, longer, position + 1, hashes.length - position);
      longer[position] = hash;
      hashes = longer;
    }
    return size() - before;
  }

  private UltraLogLog sketch() {
    if (sketch == null) {
      sketch = UltraLogLog.create(PRECISION);
      for (long hash : hashes) {
        sketch.add(hash);
      }
      hashes = new long[0];
    }
    return sketch;
  }

  private long size() {
    return sketch == null ? (long) hashes.length * Long.BYTES : REGISTERS;
  }
}
