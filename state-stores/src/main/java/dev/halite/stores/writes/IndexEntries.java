package dev.halite.stores.writes;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.keys.Placement;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.entries.Entry;
import dev.halite.serdes.entries.EntryCodec;
import dev.halite.serdes.keys.KeyCodec;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.rows.Version;
import dev.halite.stores.cells.CellLocator;
import dev.halite.stores.cells.Retention;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowSchema;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.logged.WriteBuffer;
import dev.halite.stores.partition.TableStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the entries of one index, of any kind, and sends them where they live. */
final class IndexEntries {
  private final Index index;
  private final RecordLimits limits;
  private final boolean repartitioned;
  private final List<Field> fields;
  private final List<CellLocator> locators;
  private final Placement placement;
  private final KeyLayout primaryKey;
  private final @Nullable TimePartitioning time;

  /** Null for a search index. */
  private final @Nullable KeyCodec sortKey;

  private final int[] sortKeyPositions;
  private final byte[] sortKeyPrefix;

  /** An entry and where it lives; a null value is a tombstone. */
  record Placed(int partition, byte[] key, byte @Nullable [] value) {
    boolean isInPlaceOf(Placed other) {
      return partition == other.partition && Arrays.equals(key, other.key);
    }

    boolean fitsLog(RecordLimits limits) {
      return (long) key.length + (value == null ? 0 : value.length) <= limits.entryBytes();
    }

    Placed tombstone() {
      return new Placed(partition, key, null);
    }
  }

  IndexEntries(Index index, RowSchema schema, RecordLimits limits) {
    this.limits = limits;
    Table table = schema.table();
    this.index = index;
    repartitioned = index.isRepartitioned();
    fields = index.layout().fields();
    locators = fields.stream().map(schema::locate).toList();
    placement = table.placementOf(index);
    primaryKey = table.key();
    if (index.layout() instanceof IndexLayout.Sorted sorted) {
      time = null;
      sortKey = new KeyCodec(table, index);
      sortKeyPositions = sorted.key().fields().stream().mapToInt(fields::indexOf).toArray();
    } else {
      time = ((IndexLayout.Search) index.layout()).time();
      sortKey = null;
      sortKeyPositions = new int[0];
    }
    sortKeyPrefix =
        repartitioned ? EntryCodec.FORMAT.newWriter().toArray() : Keyspace.index(index.id());
  }

  Index index() {
    return index;
  }

  /** Whether its entries hold a cell of any of these families. */
  boolean readsAny(int[] families) {
    for (CellLocator locator : locators) {
      for (int family : families) {
        if (!locator.isInKey() && locator.address().family() == family) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * The entry of a row as it is stored. There is none for a row without values, or in a time
   * partition that has expired whole, which the index removes by itself.
   */
  @Nullable Placed entryOf(Row row, Retention retention, long rowExpiry, long now) {
    if (!row.hasValues()) {
      return null;
    }
    Entry entry = contentOf(row, retention, rowExpiry);
    byte[] key = keyOf(row, entry.values(), now);
    if (key == null) {
      return null;
    }
    int partition =
        repartitioned ? placement.partitionOf(field -> valueOf(field, row, entry.values())) : 0;
    return new Placed(partition, key, EntryCodec.encode(entry));
  }

  /**
   * An entry that does not fit the log would stall the task, and is left out. Only a row older than
   * the index can have one, so the index's backfill meets that row too, and gives up.
   */
  void send(Placed entry, WriteBuffer buffer, TableStore.Effects effects) {
    if (!entry.fitsLog(limits)) {
      return;
    }
    if (repartitioned) {
      effects.entry(index.id(), entry.partition(), entry.key(), entry.value());
    } else {
      buffer.put(entry.key(), entry.value());
    }
  }

  /**
   * Says what stands in a place before a move. An index beside its rows moves in one step anyway.
   */
  void sendUndo(Placed before, TableStore.Effects effects) {
    if (repartitioned && before.fitsLog(limits)) {
      effects.moving(index, before.partition(), before.key(), before.value());
    }
  }

  private Entry contentOf(Row row, Retention retention, long rowExpiry) {
    List<@Nullable Object> values = new ArrayList<>(locators.size());
    long[] expiries = null;
    for (int position = 0; position < locators.size(); position++) {
      CellLocator locator = locators.get(position);
      if (locator.isInKey()) {
        values.add(row.keyValues().get(locator.keyPosition()));
        continue;
      }
      Version version = row.newest(locator.address());
      values.add(version == null ? null : locator.widen(version.value()));
      long expiry =
          version == null
              ? Entry.NEVER
              : retention.expiryOf(locator.address().family(), version.timestamp());
      // A value that lasts as long as its row needs no expiry of its own.
      if (expiry < rowExpiry) {
        if (expiries == null) {
          expiries = new long[locators.size()];
          Arrays.fill(expiries, Entry.NEVER);
        }
        expiries[position] = expiry;
      }
    }
    return new Entry(values, expiries, rowExpiry);
  }

  private byte @Nullable [] keyOf(Row row, List<@Nullable Object> values, long now) {
    if (sortKey != null) {
      List<@Nullable Object> parts = new ArrayList<>(sortKeyPositions.length);
      for (int position : sortKeyPositions) {
        parts.add(values.get(position));
      }
      ByteWriter out = new ByteWriter().writeRaw(sortKeyPrefix);
      sortKey.write(out, parts);
      return out.writeRaw(row.key()).toArray();
    }
    long slot = TimePartitioning.CATCH_ALL;
    if (time != null) {
      slot = time.slotOf(valueOf(time.field(), row, values));
      if (slot != TimePartitioning.CATCH_ALL && slot < time.firstSlot(now)) {
        return null;
      }
    }
    return new EntryCodec.SearchKey(slot, row.key()).encode();
  }

  private @Nullable Object valueOf(Field field, Row row, List<@Nullable Object> values) {
    int keyPosition = primaryKey.positionOf(field);
    return keyPosition >= 0 ? row.keyValues().get(keyPosition) : values.get(fields.indexOf(field));
  }
}
