package dev.halite.stores.writes;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.keys.Placement;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Binary;
import dev.halite.plan.rules.IndexFunction;
import dev.halite.plan.rules.TableRules;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.entries.Entry;
import dev.halite.serdes.entries.EntryCodec;
import dev.halite.serdes.keys.KeyCodec;
import dev.halite.stores.cells.Row;
import dev.halite.stores.layout.DeferredRows;
import dev.halite.stores.layout.EntryLocations;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.layout.StoredRows;
import dev.halite.stores.partition.TableStore;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an index whose entries are computed by code. Changed rows wait until {@link #flush}, so
 * that the code runs on many at once. A row for which the code has no time or memory left is
 * deferred, and keeps its old entries until {@link #retryDeferred} gives it new ones.
 */
final class ComputedIndexMaintainer implements IndexMaintainer {
  private static final int ROWS_A_CALL = 64;
  private static final long BYTES_A_CALL = 256 << 10;

  private final Index index;
  private final RuleEnforcer enforcer;
  private final TableRules rules;
  private final IndexFunction function;
  private final WriteContext context;
  private final List<Field> fields;
  private final Placement placement;
  private final DeferredRows deferred;

  /** Null for a search index. */
  private final @Nullable KeyCodec sortKey;

  private final Map<Binary, Waiting> waiting = new LinkedHashMap<>();
  private long backfillBytes;

  /** A row's current state, and whether it may have had entries when it was queued. */
  private record Waiting(Row row, boolean existed) {}

  ComputedIndexMaintainer(Index index, Table table, RuleEnforcer enforcer, WriteContext context) {
    this.index = index;
    this.enforcer = enforcer;
    this.context = context;
    rules = enforcer.rules();
    function = rules.functionOf(index);
    fields = index.layout().fields();
    deferred = new DeferredRows(context.buffer(), index.id());
    placement = table.placementOf(index);
    sortKey =
        index.layout() instanceof IndexLayout.Sorted sorted
            ? new KeyCodec(table, sorted.key())
            : null;
  }

  @Override
  public void apply(RowChange change, long now, TableStore.Effects effects) {
    enqueue(change.after(), !change.before().head().isEmpty());
  }

  @Override
  public boolean maintains(long indexId) {
    return index.id() == indexId;
  }

  /** Flushes often, so that the scan's deadline also bounds the code's time and output. */
  @Override
  public boolean backfill(Row row, long now, TableStore.Effects effects) {
    enqueue(row, true);
    backfillBytes += enforcer.tallyOf(row).bytes();
    if (waiting.size() >= ROWS_A_CALL || backfillBytes >= BYTES_A_CALL) {
      flush(effects);
    }
    return true;
  }

  @Override
  public void flush(TableStore.Effects effects) {
    if (waiting.isEmpty()) {
      return;
    }
    Iterator<IndexFunction.Result> results = run(waiting.values().stream().map(Waiting::row));
    for (Waiting next : waiting.values()) {
      Row row = next.row();
      if (!takeResult(next, results, effects)) {
        deferred.add(rules.partitionKeyOf(row.keyValues()), row.key());
      }
    }
    waiting.clear();
    backfillBytes = 0;
  }

  @Override
  public boolean hasDeferredRows() {
    return deferred.any();
  }

  @Override
  public void retryDeferred(StoredRows stored, TableStore.Effects effects, Deadline deadline) {
    boolean goesOn = true;
    while (goesOn && deferred.any()) {
      goesOn = retry(nextDeferred(stored), effects) && !deadline.hasPassed();
    }
  }

  private void enqueue(Row row, boolean existed) {
    waiting.merge(
        new Binary(row.key()),
        new Waiting(row, existed),
        (first, next) -> new Waiting(next.row(), first.existed()));
  }

  private List<Row> nextDeferred(StoredRows stored) {
    List<Row> rows = new ArrayList<>();
    long bytes = 0;
    for (byte[] rowKey : deferred.next(ROWS_A_CALL)) {
      Row row = stored.read(rowKey);
      rows.add(row);
      bytes += enforcer.tallyOf(row).bytes();
      if (bytes >= BYTES_A_CALL) {
        break;
      }
    }
    return rows;
  }

  /** Runs the code on deferred rows, and returns whether it finished them all this time. */
  private boolean retry(List<Row> rows, TableStore.Effects effects) {
    Iterator<IndexFunction.Result> results = run(rows.stream());
    for (Row row : rows) {
      if (!takeResult(new Waiting(row, true), results, effects)) {
        return false;
      }
      deferred.finish(rules.partitionKeyOf(row.keyValues()), row.key());
    }
    return true;
  }

  private Iterator<IndexFunction.Result> run(Stream<Row> rows) {
    return function.apply(rows.filter(Row::hasValues).map(enforcer::valuesOf).toList()).iterator();
  }

  /** Replaces a row's entries with the next result. Returns false if no result is left. */
  private boolean takeResult(
      Waiting next, Iterator<IndexFunction.Result> results, TableStore.Effects effects) {
    Row row = next.row();
    if (row.hasValues() && !results.hasNext()) {
      return false;
    }
    replace(next, row.hasValues() ? results.next() : IndexFunction.Result.NOTHING, effects);
    return true;
  }

  private void replace(Waiting next, IndexFunction.Result result, TableStore.Effects effects) {
    Row row = next.row();
    TableRules.RowValues values = enforcer.valuesOf(row);
    byte[] locationsKey = Keyspace.entryLocations(index.id(), row.key());
    EntryLocations old =
        next.existed()
            ? EntryLocations.decode(context.buffer().get(locationsKey))
            : EntryLocations.NONE;
    List<EntryLocations.Location> locations = new ArrayList<>(result.entries().size());
    Set<EntryLocations.Location> held = new HashSet<>(old.locations());
    // A row without entries may have had some a moment ago, unless the index is new.
    boolean moves =
        index.isRepartitioned()
            && (!held.isEmpty() || (next.existed() && index.state() != Index.State.BUILDING));
    long bytes = 0;
    for (List<@Nullable Object> entry : result.entries()) {
      EntryLocations.Location location = locationOf(entry, row, values);
      byte[] value = EntryCodec.encode(new Entry(entry, null, Entry.NEVER));
      if (!held.remove(location) && moves) {
        effects.moving(index, location.partition(), location.key().bytes(), null);
      }
      send(location, value, effects);
      locations.add(location);
      bytes += value.length;
    }
    for (EntryLocations.Location location : held) {
      if (moves && !locations.isEmpty()) {
        // Stored locations hold no values, so the index partition must look up the old value.
        effects.moving(index, location.partition(), location.key().bytes(), new byte[0]);
      }
      send(location, null, effects);
    }
    EntryLocations stored = new EntryLocations(result.failed(), bytes, locations);
    if (!stored.equals(old)) {
      context.buffer().put(locationsKey, stored.encode());
      context
          .tallies()
          .add(
              index.id(), rules.partitionKeyOf(row.keyValues()), stored.tally().minus(old.tally()));
    }
  }

  private EntryLocations.Location locationOf(
      List<@Nullable Object> entry, Row row, TableRules.RowValues values) {
    byte[] key;
    if (sortKey == null) {
      key = new EntryCodec.SearchKey(TimePartitioning.CATCH_ALL, row.key()).encode();
    } else {
      ByteWriter out =
          index.isRepartitioned()
              ? EntryCodec.FORMAT.newWriter()
              : new ByteWriter().writeRaw(Keyspace.index(index.id()));
      // A sorted layout's fields start with those of its key.
      sortKey.write(out, entry);
      key = out.writeRaw(row.key()).toArray();
    }
    int partition =
        index.isRepartitioned()
            ? placement.partitionOf(
                field ->
                    fields.contains(field) ? entry.get(fields.indexOf(field)) : values.of(field))
            : 0;
    return new EntryLocations.Location(partition, new Binary(key));
  }

  private void send(
      EntryLocations.Location location, byte @Nullable [] value, TableStore.Effects effects) {
    if (index.isRepartitioned()) {
      effects.entry(index.id(), location.partition(), location.key().bytes(), value);
    } else {
      context.buffer().put(location.key().bytes(), value);
    }
  }
}
