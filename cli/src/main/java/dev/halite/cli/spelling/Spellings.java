package dev.halite.cli.spelling;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The number and date formats that the user's flags still allow.
 *
 * @param nulls the texts that mean NULL. The file readers apply them, but not to a CSV field in
 *     quotes, which is NULL only if its column cannot hold text.
 */
public record Spellings(
    Set<DecimalMark> marks,
    Set<DateOrder> orders,
    @Nullable FileEpochUnit epoch,
    Set<String> nulls) {
  /** A null mark allows every decimal mark, and a null order every date order. */
  public static Spellings of(
      @Nullable DecimalMark mark,
      @Nullable DateOrder order,
      @Nullable FileEpochUnit epoch,
      Set<String> nulls) {
    return new Spellings(
        mark == null ? EnumSet.allOf(DecimalMark.class) : EnumSet.of(mark),
        order == null ? EnumSet.allOf(DateOrder.class) : EnumSet.of(order),
        epoch,
        nulls);
  }
}
