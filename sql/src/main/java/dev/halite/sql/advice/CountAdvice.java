package dev.halite.sql.advice;

import com.google.common.math.LongMath;
import dev.halite.config.keys.Placement;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * The recommended number of partitions for a number of rows.
 *
 * @param rowBytes the size of one row, or 0 if it is not known
 */
public record CountAdvice(long rows, long rowBytes) {
  private static final long MOST_ROWS = 50_000_000;
  private static final long MOST_BYTES = 50_000_000_000L;

  public long partitions() {
    return 1L << saltBits();
  }

  /** The sum of the salt factors that gives an index the recommended number of partitions. */
  public int saltBits() {
    return LongMath.log2(Math.max(1, Math.max(byRows(), byBytes())), RoundingMode.CEILING);
  }

  public String reason() {
    long rowsEach = LongMath.divide(rows, partitions(), RoundingMode.CEILING);
    String size =
        rowBytes == 0 ? "" : String.format(Locale.ROOT, " and %,.1f GB", rowsEach / 1e9 * rowBytes);
    String beyondLimit =
        partitions() > Placement.MAX_PARTITIONS
            ? " A table or index has at most %d partitions, so spread the rows over several."
                .formatted(Placement.MAX_PARTITIONS)
            : "";
    return String.format(
        Locale.ROOT,
        "Each partition holds about %,d rows%s. This is the least power of two that keeps it at or"
            + " under 50 million rows and 50 GB.%s",
        rowsEach,
        size,
        beyondLimit);
  }

  private long byRows() {
    return LongMath.divide(rows, MOST_ROWS, RoundingMode.CEILING);
  }

  private long byBytes() {
    return LongMath.divide(
        LongMath.saturatedMultiply(rows, rowBytes), MOST_BYTES, RoundingMode.CEILING);
  }
}
