package dev.halite.topology.requests;

import com.google.common.collect.Maps;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.PartitionQuery;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A question for some partitions of one pipeline. Asking has no effect, so it can be asked again.
 */
public sealed interface PartitionRequest {
  /** This question without what only other partitions need. */
  default PartitionRequest restrictedTo(Set<Integer> partitions) {
    return this;
  }

  /** Whether answering takes work, and so is worth doing in parallel, rather than waiting. */
  default boolean isWork() {
    return false;
  }

  /** Runs each partition's query; answered by {@link PartitionResponse.Result}. */
  record Query(Table table, Map<Integer, PartitionQuery> queries) implements PartitionRequest {
    private static final int FEW_KEYS = 32;

    @Override
    public PartitionRequest restrictedTo(Set<Integer> partitions) {
      return new Query(table, Map.copyOf(Maps.filterKeys(queries, partitions::contains)));
    }

    /** A few rows are read sooner than another thread wakes. */
    @Override
    public boolean isWork() {
      int keys = 0;
      for (PartitionQuery query : queries.values()) {
        if (!(query.access() instanceof Access.KeyLookup lookup)) {
          return true;
        }
        keys += lookup.keys().size();
      }
      return keys > FEW_KEYS;
    }
  }

  /**
   * Measures the store, or an index beside its rows; answered by {@link PartitionResponse.Slices}.
   */
  record Sizes(@Nullable Index localIndex, long now) implements PartitionRequest {
    @Override
    public boolean isWork() {
      return true;
    }
  }

  /**
   * Counts the rows of each qualifier in a table's family; answered by {@link
   * PartitionResponse.Counts}.
   */
  record Qualifiers(int familyId) implements PartitionRequest {}

  /** Copies a table's rows from a row key on; answered by {@link PartitionResponse.Copied}. */
  record Copy(byte[] from) implements PartitionRequest {}

  /**
   * Copies what mirrors keep beside the rows, from a key on; answered by {@link
   * PartitionResponse.Copied}.
   */
  record CopyNotes(byte[] from, long since) implements PartitionRequest {}

  /**
   * Waits until each partition shows its input up to an offset; answered by {@link
   * PartitionResponse.Applied}.
   *
   * @param requestId for a table, the write whose outcome is wanted
   * @param sentAt for barriers, which leave no outcome to prove them read, the earliest timestamp;
   *     else 0
   */
  record Reach(Map<Integer, Long> offsets, @Nullable String requestId, long sentAt)
      implements PartitionRequest {}

  /**
   * Waits until a table's partition works by a definition; answered by {@link
   * PartitionResponse.Standing}.
   */
  record Adopt(long tableVersion) implements PartitionRequest {}
}
