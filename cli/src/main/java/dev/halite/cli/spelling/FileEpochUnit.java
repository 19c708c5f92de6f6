package dev.halite.cli.spelling;

import dev.halite.config.sources.EpochUnit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;

/** The values of {@code --epoch}: the unit of a bare number where a date or a time is expected. */
public enum FileEpochUnit {
  SECONDS,
  MILLIS,
  MICROS,
  NANOS,
  /** Days since 30 December 1899, as spreadsheets count. */
  SPREADSHEET;

  private static final BigDecimal MILLIS_A_DAY = BigDecimal.valueOf(86_400_000);
  private static final BigDecimal SPREADSHEET_EPOCH =
      BigDecimal.valueOf(Instant.parse("1899-12-30T00:00:00Z").toEpochMilli());
  private static final int MOST_SCALE = 100;

  /** The unit of {@link #count}. */
  public EpochUnit unit() {
    return switch (this) {
      case SECONDS -> EpochUnit.S;
      case MILLIS, SPREADSHEET -> EpochUnit.MS;
      case MICROS -> EpochUnit.US;
      case NANOS -> EpochUnit.NS;
    };
  }

  /**
   * The amount as a count of {@link #unit} since 1970, or since midnight. A fraction of a day
   * cannot be exact, so it is rounded to the millisecond, which is as fine as a spreadsheet goes.
   *
   * @throws ArithmeticException if the amount is out of range
   */
  public BigDecimal count(BigDecimal amount, boolean ofDay) {
    if (this != SPREADSHEET) {
      return amount;
    } else if (Math.abs((long) amount.scale()) > MOST_SCALE) {
      throw new ArithmeticException("Overflow");
    }
    BigDecimal millis = amount.multiply(MILLIS_A_DAY).setScale(0, RoundingMode.HALF_EVEN);
    return ofDay ? millis : millis.add(SPREADSHEET_EPOCH);
  }
}
