package dev.halite.topology.requests;

import com.google.common.collect.Maps;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.PartitionQuery;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request to some partitions of one pipeline. It has no effect, so it can be repeated. */
public sealed interface PartitionRequest {
  /** Returns this request without the parts that only other partitions need. */
  default PartitionRequest restrictedTo(Set<Integer> partitions) {
    return this;
  }

  /** Whether answering is CPU-bound, and so worth running in parallel. */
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

    /** Looking up a few keys is quicker than waking another thread. */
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

  /** Measures the store, or a local index; answered by {@link PartitionResponse.Slices}. */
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
   * Copies the mirrors' notes about source records, from a key on; answered by {@link
   * PartitionResponse.Copied}.
   */
  record CopyNotes(byte[] from, long since) implements PartitionRequest {}

  /**
   * Waits until each partition shows its input up to an offset; answered by {@link
   * PartitionResponse.Applied}.
   *
   * @param requestId for a table, the write whose outcome is wanted
   * @param sentAt the barriers' earliest timestamp, to check that they were processed; else 0
   */
  record Reach(Map<Integer, Long> offsets, @Nullable String requestId, long sentAt)
      implements PartitionRequest {}

  /**
   * Waits until a table's partition uses a definition; answered by {@link
   * PartitionResponse.TableProgress}.
   */
  record Adopt(long tableVersion) implements PartitionRequest {}
}
