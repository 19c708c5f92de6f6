package dev.halite.plan.predicates;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A set of values of one field. Bounds have the class of the field's values, and a DECIMAL bound
 * has its scale.
 *
 * @param ranges ascending, and neither overlapping nor adjacent
 */
public record Domain(List<Range> ranges, boolean nullAllowed) {
  public static final Domain ALL = new Domain(List.of(Range.ALL), true);
  public static final Domain NONE = new Domain(List.of(), false);
  public static final Domain ONLY_NULL = new Domain(List.of(), true);
  public static final Domain NOT_NULL = new Domain(List.of(Range.ALL), false);

  public static Domain of(Range range) {
    return range.isEmpty() ? NONE : new Domain(List.of(range), false);
  }

  /** The union of ranges that may be empty, overlap and come in any order. */
  public static Domain of(Collection<Range> ranges, boolean nullAllowed) {
    List<Range> sorted = new ArrayList<>(ranges);
    sorted.removeIf(Range::isEmpty);
    sorted.sort(Range::compareStarts);
    List<Range> apart = new ArrayList<>(sorted.size());
    for (Range range : sorted) {
      int last = apart.size() - 1;
      if (last >= 0 && apart.get(last).reaches(range)) {
        apart.set(last, apart.get(last).span(range));
      } else {
        apart.add(range);
      }
    }
    return new Domain(List.copyOf(apart), nullAllowed);
  }

  public static Domain unionOf(Collection<Domain> domains) {
    if (domains.size() == 1) {
      return domains.iterator().next();
    }
    List<Range> ranges = new ArrayList<>();
    boolean nullAllowed = false;
    for (Domain domain : domains) {
      ranges.addAll(domain.ranges);
      nullAllowed |= domain.nullAllowed;
    }
    return of(ranges, nullAllowed);
  }

  public boolean isNone() {
    return ranges.isEmpty() && !nullAllowed;
  }

  public boolean isAll() {
    return nullAllowed
        && ranges.size() == 1
        && ranges.get(0).low() == null
        && ranges.get(0).high() == null;
  }

  /** Whether it is a list of single values, NULL perhaps among them. */
  public boolean isPoints() {
    for (Range range : ranges) {
      if (!range.isPoint()) {
        return false;
      }
    }
    return true;
  }

  /** The values of a domain for which {@link #isPoints} holds, ascending, with NULL first. */
  public List<@Nullable Object> points() {
    List<@Nullable Object> points = new ArrayList<>(ranges.size() + 1);
    if (nullAllowed) {
      points.add(null);
    }
    for (Range range : ranges) {
      points.add(range.low());
    }
    return points;
  }

  public boolean contains(@Nullable Object value) {
    if (value == null) {
      return nullAllowed;
    }
    int index = firstNotBefore(value);
    return index < ranges.size() && !ranges.get(index).startsAfter(value);
  }

  public Domain intersect(Domain other) {
    if (isAll() || other.isAll()) {
      return isAll() ? other : this;
    }
    List<Range> shared = new ArrayList<>();
    int mine = 0;
    int theirs = 0;
    while (mine < ranges.size() && theirs < other.ranges.size()) {
      Range overlap = ranges.get(mine).intersect(other.ranges.get(theirs));
      if (!overlap.isEmpty()) {
        shared.add(overlap);
      }
      if (ranges.get(mine).compareEnds(other.ranges.get(theirs)) <= 0) {
        mine++;
      } else {
        theirs++;
      }
    }
    return new Domain(List.copyOf(shared), nullAllowed && other.nullAllowed);
  }

  /** Everything else, counting NULL as a value. */
  public Domain complement() {
    List<Range> gaps = new ArrayList<>(ranges.size() + 1);
    Object low = null;
    boolean lowIncluded = false;
    for (Range range : ranges) {
      if (range.low() != null) {
        gaps.add(new Range(low, lowIncluded, range.low(), !range.lowIncluded()));
      }
      low = range.high();
      lowIncluded = !range.highIncluded();
    }
    if (low != null || ranges.isEmpty()) {
      gaps.add(new Range(low, lowIncluded, null, false));
    }
    return new Domain(List.copyOf(gaps), !nullAllowed);
  }

  public Domain withNull(boolean allowed) {
    return allowed == nullAllowed ? this : new Domain(ranges, allowed);
  }

  /** The position of the first range that does not end before the value. */
  private int firstNotBefore(Object value) {
    int from = 0;
    int to = ranges.size();
    while (from < to) {
      int middle = (from + to) >>> 1;
      if (ranges.get(middle).endsBefore(value)) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    return from;
  }
}
