package dev.halite.stores.writes;

import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.serdes.entries.EntryCodec;
import dev.halite.stores.cells.RetentionHistory;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowSchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a search index. An entry's key is its time partition and its row's key. */
final class SearchIndexMaintainer extends ColumnIndexMaintainer {
  private final @Nullable TimePartitioning time;

  SearchIndexMaintainer(
      Index index,
      RowSchema schema,
      RetentionHistory history,
      WriteContext context,
      RecordSizeCheck sizes) {
    super(index, schema, history, context, sizes);
    time = ((IndexLayout.Search) index.layout()).time();
  }

  /** Returns null in a time partition that has expired whole, which the index drops by itself. */
  @Override
  byte @Nullable [] keyOf(Row row, List<@Nullable Object> values, long now) {
    long slot = TimePartitioning.CATCH_ALL;
    if (time != null) {
      slot = time.slotOf(valueOf(time.field(), row, values));
      if (slot != TimePartitioning.CATCH_ALL && slot < time.firstSlot(now)) {
        return null;
      }
    }
    return new EntryCodec.SearchKey(slot, row.key()).encode();
  }
}
