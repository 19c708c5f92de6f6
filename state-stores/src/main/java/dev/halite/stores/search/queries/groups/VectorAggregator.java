package dev.halite.stores.search.queries.groups;

import dev.halite.plan.expressions.Aggregate;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.ValueEncoding;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.NumericUtils;
import org.jspecify.annotations.Nullable;

/** COUNT, SUM, AVG, MIN or MAX of a vector. */
final class VectorAggregator implements GroupAggregator {
  private final Aggregate.Kind kind;
  private final Vector vector;
  private final ValueEncoding encoding;
  private long[] nulls = {};

  /** By group: an exact sum's low 64 bits, a floating sum's bits, or the code (MIN inverts it). */
  private long[] totals = {};

  /** By group: an exact sum's net overflows, or the bits of a floating sum's rounding error. */
  private long[] excesses = {};

  VectorAggregator(Aggregate.Kind kind, Vector vector) {
    this.kind = kind;
    this.vector = vector;
    this.encoding = ValueEncoding.of(vector.type());
  }

  @Override
  public boolean canRead(SegmentScan scan) {
    return Double.isFinite(vector.magnitude(scan));
  }

  @Override
  public void add(SegmentScan scan, GroupedEntries entries, int limit) {
    reserve(limit);
    GroupedEntries.CodeSink sum = vector.type().isFloating() ? this::addFloating : this::addExact;
    GroupedEntries.CodeSink sink = isExtreme() ? this::keepBest : sum;
    entries.read(scan, vector, nulls, kind == Aggregate.Kind.COUNT ? null : sink);
  }

  @Override
  public void writeState(int group, long size, List<@Nullable Object> row) {
    long count = size - nulls[group];
    if (kind != Aggregate.Kind.COUNT) {
      row.add(count == 0 ? null : totalOf(group));
      if (!isExtreme() && vector.type().isFloating()) {
        row.add(Double.longBitsToDouble(excesses[group]));
      }
    }
    if (kind == Aggregate.Kind.COUNT || kind == Aggregate.Kind.AVG) {
      row.add(count);
    }
  }

  private Object totalOf(int group) {
    long total = totals[group];
    if (isExtreme()) {
      return ((ValueEncoding.AsNumber) encoding).decoder().apply(total ^ flip());
    } else if (vector.type().isFloating()) {
      return Double.longBitsToDouble(total);
    } else if (excesses[group] != 0) {
      BigInteger wraps = BigInteger.valueOf(excesses[group]).shiftLeft(Long.SIZE);
      return new BigDecimal(wraps.add(BigInteger.valueOf(total)), vector.type().scale());
    }
    return vector.type().isInteger() ? total : BigDecimal.valueOf(total, vector.type().scale());
  }

  private void keepBest(int[] groups, long[] codes, int count) {
    long flip = flip();
    for (int at = 0; at < count; at++) {
      totals[groups[at]] = Math.max(totals[groups[at]], codes[at] ^ flip);
    }
  }

  private void addExact(int[] groups, long[] codes, int count) {
    for (int at = 0; at < count; at++) {
      int group = groups[at];
      long sum = totals[group] + codes[at];
      if (((totals[group] ^ sum) & (codes[at] ^ sum)) < 0) {
        excesses[group] += Long.signum(codes[at]);
      }
      totals[group] = sum;
    }
  }

  /** Tracks the rounding error by Neumaier's method, as the row-by-row SUM does. */
  private void addFloating(int[] groups, long[] codes, int count) {
    for (int at = 0; at < count; at++) {
      int group = groups[at];
      double number = NumericUtils.sortableLongToDouble(codes[at]);
      double sum = Double.longBitsToDouble(totals[group]);
      double next = sum + number;
      if (Double.isFinite(next)) {
        double error =
            Math.abs(sum) >= Math.abs(number) ? (sum - next) + number : (number - next) + sum;
        excesses[group] =
            Double.doubleToRawLongBits(Double.longBitsToDouble(excesses[group]) + error);
      }
      totals[group] = Double.doubleToRawLongBits(next);
    }
  }

  private void reserve(int limit) {
    int before = totals.length;
    if (before < limit) {
      nulls = Arrays.copyOf(nulls, limit);
      totals = Arrays.copyOf(totals, limit);
      excesses = Arrays.copyOf(excesses, limit);
      Arrays.fill(totals, before, limit, isExtreme() ? Long.MIN_VALUE : 0);
    }
  }

  private boolean isExtreme() {
    return kind == Aggregate.Kind.MIN || kind == Aggregate.Kind.MAX;
  }

  private long flip() {
    return kind == Aggregate.Kind.MAX ? 0 : -1;
  }
}
