package dev.halite.plan.predicates;

import dev.halite.config.values.Values;
import org.jspecify.annotations.Nullable;

/** An interval that holds no NULL. A null bound leaves that side open. */
public record Range(
    @Nullable Object low, boolean lowIncluded, @Nullable Object high, boolean highIncluded) {
  public static final Range ALL = new Range(null, false, null, false);

  public static Range point(Object value) {
    return new Range(value, true, value, true);
  }

  public static Range above(Object low, boolean included) {
    return new Range(low, included, null, false);
  }

  public static Range below(Object high, boolean included) {
    return new Range(null, false, high, included);
  }

  public boolean isPoint() {
    return lowIncluded && highIncluded && low != null && Values.compare(low, high) == 0;
  }

  /** Whether the bounds cross. Types are ignored, so the open range (1, 2) is not empty. */
  public boolean isEmpty() {
    if (low == null || high == null) {
      return false;
    }
    int order = Values.compare(low, high);
    return order > 0 || (order == 0 && !(lowIncluded && highIncluded));
  }

  public boolean contains(Object value) {
    return !startsAfter(value) && !endsBefore(value);
  }

  /** Whether all of the range is above the value. */
  boolean startsAfter(Object value) {
    return low != null && Values.compare(low, value) >= (lowIncluded ? 1 : 0);
  }

  /** Whether all of the range is below the value. */
  boolean endsBefore(Object value) {
    return high != null && Values.compare(value, high) >= (highIncluded ? 1 : 0);
  }

  /** The intersection, which may be {@linkplain #isEmpty empty}. */
  public Range intersect(Range other) {
    Range start = compareStarts(other) >= 0 ? this : other;
    Range end = compareEnds(other) <= 0 ? this : other;
    return new Range(start.low, start.lowIncluded, end.high, end.highIncluded);
  }

  /** The smallest range that holds both. */
  public Range span(Range other) {
    Range start = compareStarts(other) <= 0 ? this : other;
    Range end = compareEnds(other) >= 0 ? this : other;
    return new Range(start.low, start.lowIncluded, end.high, end.highIncluded);
  }

  /** Whether a range that starts no earlier than this one overlaps or continues it. */
  boolean reaches(Range later) {
    if (high == null || later.low == null) {
      return true;
    }
    int order = Values.compare(high, later.low);
    return order > 0 || (order == 0 && (highIncluded || later.lowIncluded));
  }

  int compareStarts(Range other) {
    int order = Values.compare(low, other.low);
    return order != 0 || low == null ? order : Boolean.compare(other.lowIncluded, lowIncluded);
  }

  int compareEnds(Range other) {
    if (high == null || other.high == null) {
      return Boolean.compare(high == null, other.high == null);
    }
    int order = Values.compare(high, other.high);
    return order != 0 ? order : Boolean.compare(highIncluded, other.highIncluded);
  }
}
