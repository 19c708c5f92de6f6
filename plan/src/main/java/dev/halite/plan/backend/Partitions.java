package dev.halite.plan.backend;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Family;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.SliceSize;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reaches the partitions of tables and indexes, wherever they are. */
public interface Partitions {
  /**
   * Runs queries in parallel. The map's keys are partition numbers.
   *
   * @param index a repartitioned index, or null for the table's own partitions
   */
  Answers query(
      Table table,
      @Nullable Index index,
      Map<Integer, PartitionQuery> queries,
      boolean allowStale,
      Deadline deadline);

  /**
   * The size of every partition of a table, or of any maintained index of it, in partition order.
   */
  List<Sizes> sizes(Table table, @Nullable Index index, Deadline deadline);

  /** For each qualifier of a family, the number of rows that have it. */
  Map<String, Long> qualifiers(Table table, Family family, Deadline deadline);

  /**
   * Returns once every record that is now in the table's sources and write path is visible in the
   * table, its indexes and its rejects.
   */
  void awaitFresh(Table table, Deadline deadline);

  /**
   * The answers of all partitions that were asked.
   *
   * @param recordsBehind the largest lag of a stale copy that answered in place of an owner; null
   *     if none did
   */
  record Answers(Map<Integer, PartitionResult> results, @Nullable Long recordsBehind) {}

  /** One hash partition: the URL of its owner, and its slices that are not empty. */
  record Sizes(int partition, String node, List<SliceSize> slices) {}
}
