package dev.halite.stores.search;

import dev.halite.config.catalog.Table;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.entries.Entry;
import dev.halite.serdes.entries.EntryCodec;
import dev.halite.serdes.keys.KeyCodec;
import dev.halite.stores.search.segments.SearchSchema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes a record's value, and completes it with the columns that only its key holds. */
final class EntryReader {
  private final KeyCodec keys;

  /** For each of the schema's last columns, its position in the primary key. */
  private final int[] keyPositions;

  EntryReader(Table table, SearchSchema schema, int valuesInRecord) {
    keys = new KeyCodec(table, table.key());
    keyPositions =
        schema.columns().stream()
            .skip(valuesInRecord)
            .mapToInt(column -> table.key().positionOf(column.field()))
            .toArray();
  }

  Entry read(byte[] primaryKey, byte[] value) {
    Entry entry = EntryCodec.decode(value);
    if (keyPositions.length == 0) {
      return entry;
    }
    List<@Nullable Object> key = keys.read(new ByteReader(primaryKey));
    List<@Nullable Object> values = new ArrayList<>(entry.values().size() + keyPositions.length);
    values.addAll(entry.values());
    for (int position : keyPositions) {
      values.add(key.get(position));
    }
    return new Entry(values, entry.expiries(), entry.rowExpiry());
  }
}
