package dev.halite.stores.search.queries.groups;

import dev.halite.plan.partition.DistinctSketch;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.SearchSchema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * APPROX_COUNT_DISTINCT of a column. A value that repeats within a group is seldom hashed again.
 */
final class DistinctAggregator implements GroupAggregator {
  private final SearchSchema.Column column;
  private final List<DistinctSketch> sketches = new ArrayList<>();
  private long bytes;

  DistinctAggregator(SearchSchema.Column column) {
    this.column = column;
  }

  @Override
  public void add(SegmentScan scan, GroupedEntries entries, int limit) {
    while (sketches.size() < limit) {
      sketches.add(new DistinctSketch());
    }
    FieldReader field = scan.values(column);
    entries.readDistinct(
        field,
        (groups, hashes, count) -> {
          for (int at = 0; at < count; at++) {
            bytes += sketches.get(groups[at]).addHash(hashes[at]);
          }
        });
  }

  @Override
  public void writeState(int group, long size, List<@Nullable Object> row) {
    sketches.get(group).writeState(row);
  }

  @Override
  public long heapBytes() {
    return bytes;
  }
}
