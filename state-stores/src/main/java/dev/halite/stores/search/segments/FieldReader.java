package dev.halite.stores.search.segments;

import static java.util.Objects.requireNonNull;

import dev.halite.plan.partition.DistinctSketch;
import dev.halite.stores.search.sets.EntrySet;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One field of one segment, for one thread. A method that takes {@code entries} reads the first
 * {@code count} of that ascending array, and writes its results to a parallel array. Equal values
 * have equal ids.
 */
public interface FieldReader extends KeyReader {

  /** Once one entry in this many is a candidate, testing all entries is faster than picking. */
  int DENSE = 4;

  FieldStatistics statistics();

  /** For a field of numbers, the codes of entries that are not NULL. */
  void codesOf(char[] entries, int count, long[] codes);

  /**
   * Writes a rank for each entry, which sorts as the values do, with NULL lowest. Equal ranks mean
   * equal values, except that {@code Long.MIN_VALUE} may be both NULL and that number.
   *
   * @return false, having done nothing, if the field has no ranks
   */
  boolean ranksOf(char[] entries, int count, long[] ranks);

  /** Writes the {@link DistinctSketch#hashOf} of the values of entries that are not NULL. */
  default void hashesOf(char[] entries, int count, long[] hashes) {
    for (int at = 0; at < count; at++) {
      hashes[at] = DistinctSketch.hashOf(requireNonNull(value(entries[at])));
    }
  }

  /**
   * For each id of a field of numbers, the number of the run of codes that holds it, from 1; 0 for
   * NULL. Null if the ids are not in the order of the codes.
   *
   * @param lastOfRun gives the last code of the run that holds a code
   */
  default char @Nullable [] runsOfIds(LongUnaryOperator lastOfRun) {
    return null;
  }

  /** As {@link #within}, for when the field's statistics do not decide the result. */
  EntrySet search(ValueSet values, EntrySet candidates);

  /** The candidates whose value is in a set. */
  default EntrySet within(ValueSet values, EntrySet candidates) {
    FieldStatistics statistics = statistics();
    boolean empty = !statistics.hasValues();
    boolean noNullPasses = !statistics.hasNull() || !values.nullAllowed();
    boolean everyNullPasses = !statistics.hasNull() || values.nullAllowed();
    if (candidates.isEmpty() || (everyNullPasses && (empty || values.covers(statistics)))) {
      return candidates;
    } else if (noNullPasses && (empty || values.misses(statistics))) {
      return EntrySet.NONE;
    }
    return search(values, candidates);
  }

  /**
   * The candidates that are in their value's posting list and in no other. Returns all candidates
   * if the field has no lists.
   */
  default EntrySet correctlyListed(EntrySet candidates) {
    return candidates;
  }

  /** The candidates that have a value. */
  default EntrySet notNull(EntrySet candidates) {
    return statistics().hasNull() ? within(ValueSet.NOT_NULL, candidates) : candidates;
  }
}
