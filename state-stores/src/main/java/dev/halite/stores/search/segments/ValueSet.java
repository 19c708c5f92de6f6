package dev.halite.stores.search.segments;

import dev.halite.plan.predicates.Domain;
import dev.halite.plan.predicates.Range;
import dev.halite.stores.search.sets.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A domain in the form that a field stores: ranges of codes for numbers, and of terms otherwise.
 */
public final class ValueSet {
  private static final byte[] FIRST_TERM = {};

  /** All values but NULL, for a field of any encoding. */
  public static final ValueSet NOT_NULL = notNull();

  private final List<TermRange> ranges = new ArrayList<>();
  private final long[] lows;
  private final long[] highs;
  private final boolean nullAllowed;
  private int codeRanges;
  private @Nullable List<byte[]> points;

  /** The terms from {@code from}, inclusive, to {@code to}, exclusive; null means no end. */
  public record TermRange(byte[] from, byte @Nullable [] to) {
    public static TermRange only(byte[] term) {
      return new TermRange(term, Arrays.copyOf(term, term.length + 1));
    }

    /** The terms that go on from a start, if at all, with UTF-8, in which no byte is ff. */
    public static TermRange startingWith(byte[] start) {
      byte[] beyond = Arrays.copyOf(start, start.length + 1);
      beyond[start.length] = (byte) 0xFF;
      return new TermRange(start, beyond);
    }

    boolean endsBy(byte[] term) {
      return to != null && Arrays.compareUnsigned(to, term) <= 0;
    }
  }

  private ValueSet(int capacity, boolean nullAllowed) {
    this.lows = new long[capacity];
    this.highs = new long[capacity];
    this.nullAllowed = nullAllowed;
  }

  public static ValueSet of(Domain domain, ValueEncoding encoding) {
    ValueSet set = new ValueSet(domain.ranges().size(), domain.nullAllowed());
    for (Range range : domain.ranges()) {
      if (encoding instanceof ValueEncoding.AsNumber number) {
        set.addNumbers(range, number);
      } else {
        set.addTerms(range, (ValueEncoding.AsBytes) encoding);
      }
    }
    if (domain.isPoints()) {
      // JSON_TEXT orders terms differently from the domain.
      set.ranges.sort(Comparator.comparing(TermRange::from, Arrays::compareUnsigned));
      set.points = set.ranges.stream().map(TermRange::from).toList();
    }
    return set;
  }

  /** The terms in some ranges, which may overlap and come in any order. */
  public static ValueSet ofTerms(Collection<TermRange> ranges) {
    ValueSet set = new ValueSet(0, false);
    for (TermRange next :
        ranges.stream()
            .sorted(Comparator.comparing(TermRange::from, Arrays::compareUnsigned))
            .toList()) {
      int last = set.ranges.size() - 1;
      if (last < 0 || set.ranges.get(last).endsBy(next.from())) {
        set.ranges.add(next);
      } else if (next.to() == null || set.ranges.get(last).endsBy(next.to())) {
        set.ranges.set(last, new TermRange(set.ranges.get(last).from(), next.to()));
      }
    }
    return set;
  }

  /** The codes in an inclusive range, which may be empty. */
  public static ValueSet ofCodes(long low, long high, boolean nullAllowed) {
    ValueSet set = new ValueSet(1, nullAllowed);
    set.addCodes(low, high);
    return set;
  }

  /** The ranges of terms, ascending and disjoint. */
  public List<TermRange> ranges() {
    return ranges;
  }

  /** The terms, if each range has just one. */
  public @Nullable List<byte[]> points() {
    return points;
  }

  /** The count of inclusive ranges of codes, which are ascending and do not overlap. */
  public int codeRanges() {
    return codeRanges;
  }

  public long lowCode(int range) {
    return lows[range];
  }

  public long highCode(int range) {
    return highs[range];
  }

  public boolean nullAllowed() {
    return nullAllowed;
  }

  public boolean contains(long code) {
    int range = codeRanges == 1 ? 0 : lastStartingBy(code);
    return range >= 0 && code >= lows[range] && code <= highs[range];
  }

  public boolean contains(Terms terms, int number) {
    int low = 0;
    int high = ranges.size() - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      TermRange range = ranges.get(middle);
      byte[] to = range.to();
      if (terms.compare(number, range.from()) < 0) {
        high = middle - 1;
      } else if (to != null && terms.compare(number, to) >= 0) {
        low = middle + 1;
      } else {
        return true;
      }
    }
    return false;
  }

  /** Whether this set is sure to hold every value within the bounds, other than NULL. */
  boolean covers(FieldStatistics statistics) {
    if (!statistics.hasNumbers()) {
      return ranges.size() == 1 && ranges.get(0).from().length == 0 && ranges.get(0).to() == null;
    }
    int range = lastStartingBy(statistics.min());
    return range >= 0 && highs[range] >= statistics.max();
  }

  /** Whether this set is sure to hold no value within the bounds, other than NULL. */
  boolean misses(FieldStatistics statistics) {
    if (!statistics.hasNumbers()) {
      return ranges.isEmpty();
    }
    int range = lastStartingBy(statistics.max());
    return range < 0 || highs[range] < statistics.min();
  }

  private static ValueSet notNull() {
    ValueSet set = ofCodes(Long.MIN_VALUE, Long.MAX_VALUE, false);
    set.ranges.add(new TermRange(FIRST_TERM, null));
    return set;
  }

  private int lastStartingBy(long code) {
    int found = Arrays.binarySearch(lows, 0, codeRanges, code);
    return found >= 0 ? found : -found - 2;
  }

  private void addNumbers(Range range, ValueEncoding.AsNumber encoding) {
    long low = range.low() == null ? Long.MIN_VALUE : encoding.encoder().applyAsLong(range.low());
    long high =
        range.high() == null ? Long.MAX_VALUE : encoding.encoder().applyAsLong(range.high());
    boolean aboveLow = range.low() != null && !range.lowIncluded();
    boolean belowHigh = range.high() != null && !range.highIncluded();
    if (!(aboveLow && low == Long.MAX_VALUE) && !(belowHigh && high == Long.MIN_VALUE)) {
      addCodes(aboveLow ? low + 1 : low, belowHigh ? high - 1 : high);
    }
  }

  private void addCodes(long low, long high) {
    if (low > high || (codeRanges > 0 && high <= highs[codeRanges - 1])) {
      return;
    }
    lows[codeRanges] = low;
    highs[codeRanges++] = high;
  }

  private void addTerms(Range range, ValueEncoding.AsBytes encoding) {
    byte[] from =
        range.low() == null ? FIRST_TERM : edge(encoding, range.low(), !range.lowIncluded());
    byte[] to = range.high() == null ? null : edge(encoding, range.high(), range.highIncluded());
    if (to == null || Arrays.compareUnsigned(from, to) < 0) {
      ranges.add(new TermRange(from, to));
    }
  }

  /** A value's term or, if {@code after}, the next possible term: a zero byte is appended. */
  private static byte[] edge(ValueEncoding.AsBytes encoding, Object value, boolean after) {
    byte[] term = encoding.encoder().apply(value);
    return after ? Arrays.copyOf(term, term.length + 1) : term;
  }
}
