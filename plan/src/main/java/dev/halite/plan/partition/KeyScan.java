package dev.halite.plan.partition;

import dev.halite.plan.predicates.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ranges of a key, which the store sorts and reads in stored order: the hash if there is one, the
 * parts, and for an index then the primary key in its own stored order.
 *
 * @param ranges disjoint
 * @param ordered whether the output's sort keys agree with the scan's direction, so that the scan
 *     may stop once the output is full
 * @param resumeAfter where an earlier page ended: the key's values, followed for an index by the
 *     primary key's
 */
public record KeyScan(
    List<KeyRange> ranges,
    boolean reverse,
    boolean ordered,
    @Nullable List<@Nullable Object> resumeAfter) {
  public static final KeyScan EVERYTHING =
      new KeyScan(List.of(new KeyRange(null, List.of(), null)), false, false, null);

  /**
   * The keys that begin with some values.
   *
   * @param hash the key's hash prefix, if it has one and the query fixes it; on a hashed key
   *     without it, the range is the whole partition
   * @param prefix values of the leading parts
   * @param next if set, the key part after the prefix lies in this range, and so is not NULL
   */
  public record KeyRange(
      @Nullable Long hash, List<@Nullable Object> prefix, @Nullable Range next) {}
}
