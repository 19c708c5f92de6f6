package dev.halite.plan.predicates;

import com.google.common.math.LongMath;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.plan.expressions.Metering;
import java.util.List;

/**
 * Limits the size of the keys in a cross product of value lists. A value of one part of a key is
 * hashed and encoded again with each value of the other parts, so a short statement could name
 * gigabytes.
 */
public final class KeyCombinations {
  private static final long MOST_BYTES = 64L << 20;

  /** A plan has at most this many ranges, and a write encodes fewer keys than this at a time. */
  private static final long MOST_AT_ONCE = 10_000;

  private KeyCombinations() {}

  /** Throws LIMIT_EXCEEDED if a long value for one of the fields would be repeated too often. */
  public static void check(List<Field> key, Condition condition) {
    if (key.size() < 2) {
      return;
    }
    List<Domain> domains =
        key.stream().map(field -> Conditions.domainOf(condition, field)).toList();
    for (int part = 0; part < domains.size(); part++) {
      long repeats = 1;
      for (int other = 0; other < domains.size(); other++) {
        int values = other == part ? 1 : domains.get(other).ranges().size();
        repeats = LongMath.saturatedMultiply(repeats, Math.max(1, values));
      }
      long longest = longestIn(domains.get(part));
      if (repeats > 1 && longest * Math.min(repeats, MOST_AT_ONCE) > MOST_BYTES) {
        throw ErrorCode.LIMIT_EXCEEDED.error(
            "The WHERE combines a key value of %,d bytes with %,d others, and those keys would take"
                + " more than %d MB. List fewer values at once.",
            longest, repeats, MOST_BYTES >> 20);
      }
    }
  }

  private static long longestIn(Domain domain) {
    long longest = 0;
    for (Range range : domain.ranges()) {
      longest =
          Math.max(
              longest, Math.max(Metering.bytesOf(range.low()), Metering.bytesOf(range.high())));
    }
    return longest;
  }
}
