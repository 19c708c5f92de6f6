package dev.halite.topology.requests;

import com.google.common.collect.Maps;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.PartitionQuery;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request to some partitions of one pipeline. It has no effect, so it can be repeated. */
public sealed interface PartitionRequest {
  /** Returns this request without the parts that only other partitions need. */
  default PartitionRequest restrictedTo(Set<Integer> partitions) {
    return this;
  }

  /** Returns this request without what another node can find in its own copy of the catalog. */
  default PartitionRequest abridged(Catalog catalog) {
    return this;
  }

  /** Reverses {@link #abridged}. Returns empty if this catalog has another definition. */
  default Optional<PartitionRequest> completed(Catalog catalog) {
    return Optional.of(this);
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

    @Override
    public PartitionRequest abridged(Catalog catalog) {
      return catalog.findTable(table.id()).filter(table::equals).isPresent()
          ? new AbridgedQuery(table.id(), table.version(), queries)
          : this;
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

  /** A {@link Query} on its way to a node that probably has the same definition of the table. */
  record AbridgedQuery(long tableId, long tableVersion, Map<Integer, PartitionQuery> queries)
      implements PartitionRequest {
    @Override
    public Optional<PartitionRequest> completed(Catalog catalog) {
      return catalog
          .findTable(tableId)
          .filter(table -> table.version() == tableVersion)
          .map(table -> new Query(table, queries));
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
   * Waits until each partition shows its input up to a barrier; answered by {@link
   * PartitionResponse.Reached}.
   *
   * @param sentAt the barriers' earliest timestamp, to check that they were processed
   */
  record Reach(Map<Integer, Long> offsets, long sentAt) implements PartitionRequest {}

  /**
   * Waits until each partition of a table shows a write; answered by {@link
   * PartitionResponse.Applied}.
   *
   * @param visible for some partitions, how far their entries are known to be visible
   */
  record Outcome(Map<Integer, Long> offsets, String requestId, Map<Integer, LedgerPosition> visible)
      implements PartitionRequest {}

  /**
   * Waits until a table's partition uses a definition; answered by {@link
   * PartitionResponse.TableProgress}.
   */
  record Adopt(long tableVersion) implements PartitionRequest {}
}
