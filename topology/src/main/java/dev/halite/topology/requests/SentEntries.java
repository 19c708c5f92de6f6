package dev.halite.topology.requests;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's partition has sent index entries since some {@link LedgerPosition}.
 *
 * @param upTo all entries up to this position are committed
 * @param partitions by index id; null if entries may have gone anywhere
 */
public record SentEntries(LedgerPosition upTo, @Nullable Map<Long, Set<Integer>> partitions) {
  /** Entries may have gone anywhere, and no owner's position compares with this one. */
  public static final SentEntries UNKNOWN = new SentEntries(new LedgerPosition(0, 0), null);
}
