package dev.halite.stores.writes;

import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.entries.EntryCodec;
import dev.halite.serdes.keys.KeyCodec;
import dev.halite.stores.cells.RetentionHistory;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowSchema;
import dev.halite.stores.layout.Keyspace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a sorted index, beside its rows or with a hash. Only the keys' prefix differs. */
final class SortedIndexMaintainer extends ColumnIndexMaintainer {
  private final byte[] prefix;
  private final KeyCodec codec;

  /** For each part of the index key, its position in an entry's values. */
  private final int[] positions;

  SortedIndexMaintainer(
      Index index,
      RowSchema schema,
      RetentionHistory history,
      WriteContext context,
      RecordSizeCheck sizes) {
    super(index, schema, history, context, sizes);
    IndexLayout.Sorted layout = (IndexLayout.Sorted) index.layout();
    prefix =
        index.isRepartitioned()
            ? EntryCodec.FORMAT.newWriter().toArray()
            : Keyspace.index(index.id());
    codec = new KeyCodec(schema.table(), index);
    positions = layout.key().fields().stream().mapToInt(layout.fields()::indexOf).toArray();
  }

  @Override
  byte[] keyOf(Row row, List<@Nullable Object> values, long now) {
    List<@Nullable Object> parts = new ArrayList<>(positions.length);
    for (int position : positions) {
      parts.add(values.get(position));
    }
    ByteWriter out = new ByteWriter().writeRaw(prefix);
    codec.write(out, parts);
    return out.writeRaw(row.key()).toArray();
  }
}
