package dev.halite.plan.partition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a partition reaches the rows that may meet the filter. */
public sealed interface Access {
  /** The table's rows, by ranges of the primary key. */
  record TableScan(KeyScan scan) implements Access {}

  /**
   * As a table scan, but a row for each cell version: by family name, qualifier, and newest first.
   * The row that {@code resumeAfter} names is read again.
   */
  record CellScan(KeyScan scan) implements Access {}

  /** The table's rows with these primary keys, in this order; missing ones are left out. */
  record KeyLookup(List<List<Object>> keys) implements Access {}

  /** As a key lookup, but with deleted rows too, which have only a key and a deleted version. */
  record TombstoneLookup(List<List<Object>> keys) implements Access {}

  /**
   * Reads the counters of a table that has rules, and ignores the filter and the output. The first
   * row of the result is a tally. For an index, a second row holds its deferrals.
   *
   * @param indexId null for the table's rows
   * @param partitionKey null for the total
   */
  record Tallies(@Nullable Long indexId, @Nullable String partitionKey) implements Access {}

  /**
   * A sorted index, by ranges of its key. A local index can give any field, and reads the row only
   * for a field that its entries lack. A repartitioned index gives only the fields in its entries.
   */
  record SortedScan(long indexId, KeyScan scan) implements Access {}

  /**
   * A search index, in no particular order. It gives only the fields in its entries. Under time
   * partitioning, only slots in the inclusive range are read, and never an expired entry.
   *
   * @param audited whether to leave out entries whose slot or postings disagree with their values
   */
  record Search(long fromSlot, long toSlot, boolean withNullTimes, boolean audited)
      implements Access {
    public static final Search EVERYTHING = new Search(0, Long.MAX_VALUE, true, false);
    public static final Search SOUND_ENTRIES = new Search(0, Long.MAX_VALUE, true, true);
  }
}
