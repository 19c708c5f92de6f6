package dev.halite.serdes.entries;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that an index holds for one row. Expiries are in epoch milliseconds; a value is gone
 * from that millisecond on.
 *
 * @param values one for each of the index layout's {@code fields()}, in that order
 * @param expiries when each value turns NULL; null if none does
 * @param rowExpiry when the whole entry expires
 */
public record Entry(List<@Nullable Object> values, long @Nullable [] expiries, long rowExpiry) {
  public static final long NEVER = Long.MAX_VALUE;

  public @Nullable Object valueAt(int position, long now) {
    return expiries != null && expiries[position] <= now ? null : values.get(position);
  }
}
