package dev.halite.stores.search.segments;

/**
 * A field's minimum, maximum and nullability in one segment, deleted entries included.
 *
 * @param min the lowest code, if the field has numbers and any value; otherwise above {@code max}
 */
public record FieldStatistics(long min, long max, boolean hasNull) {
  public static final FieldStatistics ONLY_NULL =
      new FieldStatistics(Long.MAX_VALUE, Long.MIN_VALUE, true);

  /** The statistics of a field whose values are terms, not numbers. */
  public static FieldStatistics ofTerms(boolean hasNull) {
    return new FieldStatistics(1, 0, hasNull);
  }

  public boolean hasNumbers() {
    return min <= max;
  }

  public boolean hasValues() {
    return min != ONLY_NULL.min || max != ONLY_NULL.max;
  }
}
