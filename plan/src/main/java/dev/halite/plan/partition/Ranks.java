package dev.halite.plan.partition;

import static java.util.Objects.requireNonNull;

import dev.halite.config.values.Times;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.IntervalArithmetic;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.function.LongFunction;

/** Finds a percentile among sorted values, with PostgreSQL's arithmetic. */
final class Ranks {
  private final Aggregate.Rank rank;
  private final long total;
  private final LongFunction<Object> ascending;

  /**
   * @param ascending gives the value at a position from 0 up to but excluding {@code total}
   */
  Ranks(Aggregate asked, long total, LongFunction<Object> ascending) {
    this.rank = requireNonNull(asked.rank());
    this.total = total;
    this.ascending = ascending;
  }

  /** The first value at or beyond the fraction. */
  Object discrete() {
    return at(Math.max(0, (long) Math.ceil(rank.fraction() * total) - 1));
  }

  /** The number or interval at the fraction, between the two nearest values. */
  Object continuous() {
    double place = rank.fraction() * (total - 1);
    double share = place - Math.floor(place);
    Object first = at((long) Math.floor(place));
    Object second = at((long) Math.ceil(place));
    if (first instanceof Duration from) {
      BigDecimal start = BigDecimal.valueOf(Times.microsOf(from));
      BigDecimal distance = BigDecimal.valueOf(Times.microsOf((Duration) second)).subtract(start);
      return IntervalArithmetic.ofMicros(
          start.add(
              distance.multiply(BigDecimal.valueOf(share)).setScale(0, RoundingMode.HALF_EVEN)));
    }
    double low = ((Number) first).doubleValue();
    double high = ((Number) second).doubleValue();
    return low == high ? low : low + share * (high - low) + 0.0;
  }

  /** The index of the count within which a position falls. */
  static int indexOf(long[] counts, long position) {
    int index = 0;
    for (long passed = counts[0]; passed <= position; passed += counts[index]) {
      index++;
    }
    return index;
  }

  private Object at(long position) {
    return ascending.apply(rank.descending() ? total - 1 - position : position);
  }
}
