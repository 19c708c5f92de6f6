package dev.halite.stores.writes;

import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.Index;
import dev.halite.config.keys.Placement;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.serdes.entries.Entry;
import dev.halite.serdes.entries.EntryCodec;
import dev.halite.serdes.rows.Version;
import dev.halite.stores.cells.CellLocator;
import dev.halite.stores.cells.Retention;
import dev.halite.stores.cells.RetentionHistory;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowSchema;
import dev.halite.stores.partition.TableStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an index that has one entry for each row, made of the row's columns. The old entry is
 * computed again from the old row, so nothing is stored to find it.
 */
abstract sealed class ColumnIndexMaintainer implements IndexMaintainer
    permits SortedIndexMaintainer, SearchIndexMaintainer {
  /** Must exceed the lag at which an index partition stops answering queries, 50 minutes. */
  private static final long LONGEST_LAG_MILLIS = Duration.ofHours(1).toMillis();

  private final Index index;
  private final RowSchema schema;
  private final RetentionHistory history;
  private final WriteContext context;
  private final RecordSizeCheck sizes;
  private final boolean repartitioned;
  private final List<Field> fields;
  private final List<CellLocator> locators;
  private final Placement placement;

  // The prepared change: the entries to delete and to put, and whether the put ends a move.
  private @Nullable PlacedEntry removed;
  private @Nullable PlacedEntry added;
  private boolean movesIn;

  /** An encoded entry, and the partition of the index that it belongs in. */
  private record PlacedEntry(int partition, byte[] key, byte[] value) {
    boolean isInPlaceOf(PlacedEntry other) {
      return partition == other.partition && Arrays.equals(key, other.key);
    }
  }

  ColumnIndexMaintainer(
      Index index,
      RowSchema schema,
      RetentionHistory history,
      WriteContext context,
      RecordSizeCheck sizes) {
    this.index = index;
    this.schema = schema;
    this.history = history;
    this.context = context;
    this.sizes = sizes;
    repartitioned = index.isRepartitioned();
    fields = index.layout().fields();
    locators = fields.stream().map(schema::locate).toList();
    placement = schema.table().placementOf(index);
  }

  /** The key of the row's entry, which has these values, or null if the row gets no entry. */
  abstract byte @Nullable [] keyOf(Row row, List<@Nullable Object> values, long now);

  @Override
  public final void prepare(RowChange change, long now) {
    removed = null;
    added = null;
    Row before = change.before();
    RowChange.Expiries expiries = change.expiries(schema, history);
    if (expiries.before() == expiries.after() && !readsAny(change.families())) {
      return;
    }
    PlacedEntry old = entryOf(before, history.retentionOf(before), expiries.before(), now);
    PlacedEntry next = entryOf(change.after(), history.current(), expiries.after(), now);
    if (old != null && next != null && next.isInPlaceOf(old)) {
      added = Arrays.equals(old.value(), next.value()) ? null : next;
      movesIn = false;
    } else {
      removed = old;
      added = next;
      movesIn = next != null && mayHaveHadEntries(before, now);
    }
  }

  @Override
  public final void check(RowChange change, boolean isDelete) {
    if (added != null && !isDelete) {
      sizes.checkEntry(index, schema.table(), (long) added.key().length + added.value().length);
    }
  }

  @Override
  public final void apply(RowChange change, long now, TableStore.Effects effects) {
    if (isUntracedRemoval(change, now)) {
      context.noteUntracedRemoval(now);
    }
    if (removed != null) {
      if (added != null) {
        sendUndo(removed, removed.value(), effects);
      }
      send(removed, null, effects);
    }
    if (added != null) {
      if (movesIn) {
        sendUndo(added, null, effects);
      }
      send(added, added.value(), effects);
    }
    removed = null;
    added = null;
  }

  @Override
  public final boolean maintains(long indexId) {
    return index.id() == indexId;
  }

  /** Gives up at a row whose entry is too large to log. */
  @Override
  public final boolean backfill(Row row, long now, TableStore.Effects effects) {
    Retention retention = history.retentionOf(row);
    PlacedEntry entry = entryOf(row, retention, retention.expiryOf(row, schema), now);
    if (entry == null) {
      return true;
    } else if (fitsLog(entry.key(), entry.value())) {
      send(entry, entry.value(), effects);
      return true;
    }
    String reason =
        String.format(
            "The entry of this row in index %s would take more than %d bytes, so the index was"
                + " disabled. The row is unchanged.",
            index.name(), sizes.records().entryBytes());
    effects.refused(
        new Mutation.Put(
            row.keyValues(), List.of(), Mutation.Mode.MERGE, new Mutation.Stamp(now, false)),
        new WriteOutcome.Refusal(row.keyValues(), ErrorCode.LIMIT_EXCEEDED, reason));
    return false;
  }

  /** The value of a field that is in the primary key or among an entry's values. */
  final @Nullable Object valueOf(Field field, Row row, List<@Nullable Object> values) {
    int keyPosition = schema.table().key().positionOf(field);
    return keyPosition >= 0 ? row.keyValues().get(keyPosition) : values.get(fields.indexOf(field));
  }

  /** Whether the index holds a cell of any of these families. */
  private boolean readsAny(int[] families) {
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
   * Whether a new row may have had entries recently. Its return is then a move, since an index
   * partition may not have applied the removal yet. A truncate or a TTL_COLUMN removes a row
   * without a tombstone, so after either, any new row may be a returning one.
   */
  private boolean mayHaveHadEntries(Row row, long now) {
    return !row.head().isEmpty()
        || schema.table().options().tombstoneTtlMillis() < LONGEST_LAG_MILLIS
        || context.hasUntracedRemovalSince(now - LONGEST_LAG_MILLIS);
  }

  /** Whether the row ends without a tombstone, now or soon, before its old entry expires. */
  private boolean isUntracedRemoval(RowChange change, long now) {
    RowChange.Expiries expiries = change.expiries(schema, history);
    boolean endsSoon =
        change.after().hasValues()
            ? expiries.after() < expiries.before() && expiries.after() < now + LONGEST_LAG_MILLIS
            : change.after().head().isEmpty();
    return endsSoon && change.before().hasValues() && expiries.before() > now;
  }

  /** The entry of a row as it is stored, expired or not; null if the row has none. */
  private @Nullable PlacedEntry entryOf(Row row, Retention retention, long rowExpiry, long now) {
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
    return new PlacedEntry(partition, key, EntryCodec.encode(entry));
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

  /**
   * Writes a value, or null for a tombstone, under an entry's key. A record that does not fit the
   * log would stall the task, and is left out. Only a row older than the index can have such a
   * record, so the backfill reaches that row too, and gives up.
   */
  private void send(PlacedEntry at, byte @Nullable [] value, TableStore.Effects effects) {
    if (!fitsLog(at.key(), value)) {
      return;
    }
    if (repartitioned) {
      effects.entry(index.id(), at.partition(), at.key(), value);
    } else {
      context.buffer().put(at.key(), value);
    }
  }

  /** Sends a key's value from before a move. An index beside its rows moves atomically anyway. */
  private void sendUndo(PlacedEntry at, byte @Nullable [] before, TableStore.Effects effects) {
    if (repartitioned && fitsLog(at.key(), before)) {
      effects.moving(index, at.partition(), at.key(), before);
    }
  }

  private boolean fitsLog(byte[] key, byte @Nullable [] value) {
    return (long) key.length + (value == null ? 0 : value.length) <= sizes.records().entryBytes();
  }
}
