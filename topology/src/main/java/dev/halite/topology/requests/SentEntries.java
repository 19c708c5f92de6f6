package dev.halite.topology.requests;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's partition has sent index entries since some {@link EntryMark}.
 *
 * @param upTo all entries up to this mark are committed
 * @param partitions by index id; null if entries may have gone anywhere
 */
public record SentEntries(EntryMark upTo, @Nullable Map<Long, Set<Integer>> partitions) {
  /** For a task that no longer owns its partition. No owner's marks compare with this one. */
  public static final SentEntries UNKNOWN = new SentEntries(new EntryMark(0, 0), null);
}
