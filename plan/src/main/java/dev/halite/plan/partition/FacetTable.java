package dev.halite.plan.partition;

import com.google.common.collect.Ordering;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts rows, and the rows that have each value of each facet, within a limit on memory. A row
 * counts once under each distinct element of a JSON array. NULL and JSON's null are not counted.
 */
public final class FacetTable {
  private static final int BYTES_PER_VALUE = 160;
  private static final JsonText JSON_NULL = new JsonText("null");
  private static final Ordering<Count> MOST_FREQUENT_FIRST =
      Ordering.from(
          (left, right) ->
              left.rows == right.rows
                  ? Values.compare(left.value, right.value)
                  : Long.compare(right.rows, left.rows));

  private final List<Map<Object, Count>> facets = new ArrayList<>();
  private final MemoryReservation reservation;

  private long total;
  private long bytes;

  /** Numbers the calls of {@link #add}, so that a repeated element of one array is recognised. */
  private long addition;

  private static final class Count {
    final Object value;
    long rows;
    long lastAddition;

    Count(Object value) {
      this.value = value;
    }
  }

  public FacetTable(int facets, MemoryReservation reservation) {
    this.reservation = reservation;
    for (int facet = 0; facet < facets; facet++) {
      this.facets.add(new LinkedHashMap<>());
    }
  }

  public void addToTotal(long rows) {
    total += rows;
  }

  /** Counts some rows in which a facet's expression has this value. */
  public void add(int facet, @Nullable Object value, long rows) {
    addition++;
    if (value instanceof JsonText json && json.isArray()) {
      json.forEachElement(element -> addOnce(facet, element, rows));
    } else if (value != null) {
      addOnce(facet, value, rows);
    }
  }

  /** Adds the counts of other rows. */
  public void merge(MatchCounts counts) {
    total += counts.total();
    for (int facet = 0; facet < facets.size(); facet++) {
      for (List<Object> pair : counts.facets().get(facet)) {
        countOf(facet, pair.get(0)).rows += (Long) pair.get(1);
      }
    }
  }

  /** Every value, since one that is rare in each partition may be frequent overall. */
  public MatchCounts all() {
    return new MatchCounts(total, facets.stream().map(values -> pairsOf(values.values())).toList());
  }

  /** The most frequent values of each facet, in that order, with ties in the order of values. */
  public MatchCounts top(int size) {
    return new MatchCounts(
        total,
        facets.stream()
            .map(values -> pairsOf(MOST_FREQUENT_FIRST.leastOf(values.values().iterator(), size)))
            .toList());
  }

  private static List<List<Object>> pairsOf(Collection<Count> counts) {
    List<List<Object>> pairs = new ArrayList<>(counts.size());
    for (Count count : counts) {
      pairs.add(List.of(count.value, count.rows));
    }
    return pairs;
  }

  private void addOnce(int facet, Object value, long rows) {
    if (!JSON_NULL.equals(value)) {
      Count count = countOf(facet, value);
      count.rows += count.lastAddition == addition ? 0 : rows;
      count.lastAddition = addition;
    }
  }

  private Count countOf(int facet, Object value) {
    Object key = keyOf(value);
    Count count = facets.get(facet).get(key);
    if (count == null) {
      bytes += BYTES_PER_VALUE + SizeEstimator.of(value);
      if (!reservation.fits(bytes)) {
        throw ErrorCode.LIMIT_EXCEEDED.error(
            "The distinct values of the facets need more than the %,d bytes of memory that the"
                + " query may use. Narrow the WHERE, or count ranges, as in FLOOR(price / 10).",
            reservation.maxBytes());
      }
      count = new Count(value);
      facets.get(facet).put(key, count);
    }
    return count;
  }

  /**
   * A key that is equal for the values that SQL groups together. Text and integers are their own,
   * which is faster.
   */
  private static Object keyOf(Object value) {
    if (value instanceof JsonText json) {
      return json.text();
    }
    return value instanceof String || value instanceof Long ? value : GroupKey.of(List.of(value));
  }
}
