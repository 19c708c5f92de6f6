package dev.halite.stores.sources;

import static java.util.Objects.requireNonNull;

import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.keys.KeyLayout;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.SourceMutation.ChangeEvent;
import dev.halite.plan.mutations.SourceMutation.RowWrite;
import dev.halite.plan.mutations.SourceRowId;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.mutations.RowSize;
import dev.halite.serdes.rows.Provenance;
import dev.halite.stores.cells.Versions;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.sources.SourceRow.TimedValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A mirrored row whose table has another primary key than the database's. This partition keeps a
 * {@link SourceRow} for it, and forwards writes to the partition of the table's key.
 */
final class OwnKeyRow implements FollowedRow {
  private final SourceState state;
  private final PartitionRows rows;
  private final String owner;
  private final SourceNotes.Handle note;
  private final @Nullable SourceRow old;

  OwnKeyRow(long source, SourceRowId identity, SourceState state, PartitionRows rows) {
    this.state = state;
    this.rows = rows;
    owner = identity.text();
    note = state.notes().at(Keyspace.note(source, SourceRow.NOTE_KIND, owner));
    ByteReader content = note.content();
    SourceRow stored = content == null ? null : SourceRow.read(content);
    boolean truncated = stored != null && stored.exists() && state.isTruncated(stored.origin());
    old =
        stored != null && truncated
            ? SourceRow.deleted(stored.origin(), false, stored.origin().time(), null)
            : stored;
  }

  @Override
  public @Nullable Provenance last() {
    return old == null
        ? null
        : new Provenance(old.origin(), old.exists(), old.afterDelete(), owner);
  }

  @Override
  public boolean exists() {
    return old != null && old.exists();
  }

  @Override
  public List<Mutation.Cell> cells() {
    return old == null
        ? List.of()
        : Stream.concat(keyCells(old.key()), old.cells().stream()).toList();
  }

  @Override
  public void apply(ChangeEvent event, Mutation.Write write) {
    Object version = Versions.of(write, rows.table().options().versionColumn());
    boolean overtaken =
        old != null
            && RecordOrder.isOvertaken(event.origin(), event.arrival(), old.origin())
            && !(event.arrival() == ArrivalOrder.IN_ORDER
                && Versions.isLower(old.version(), version));
    if (old != null && Versions.isLower(version, old.version())) {
      if (write instanceof Mutation.Delete) {
        noteIgnoredDelete();
      }
      return;
    }
    Object reached = version != null || old == null ? version : old.version();
    if (write instanceof Mutation.Put put) {
      put(event, put.key().isEmpty() ? withKey(put) : put, overtaken ? old : null, reached);
    } else if (!overtaken) {
      leaveKey(event, List.of());
      store(SourceRow.deleted(event.origin(), true, event.origin().time(), reached));
    }
  }

  @Override
  public void noteIgnoredDelete() {
    SourceRow row = requireNonNull(old);
    store(
        new SourceRow(
            row.origin(),
            true,
            row.deletedAt(),
            row.keyedAt(),
            row.version(),
            row.key(),
            row.values()));
  }

  /**
   * Starts following a row that is in the table already. If two rows have one identity, the older
   * is deleted.
   */
  void link(SourceMutation.Link link) {
    if (old != null && old.exists()) {
      boolean isOlder =
          Comparator.comparingInt(Origin::run)
                  .thenComparingLong(Origin::time)
                  .thenComparingLong(Origin::offset)
                  .compare(link.origin(), old.origin())
              < 0;
      if (!old.key().equals(link.key())) {
        release(link.origin(), isOlder ? link.key() : old.key());
      }
      if (isOlder) {
        return;
      }
    }
    Map<Field, TimedValue> values = new LinkedHashMap<>();
    link.cells()
        .forEach(
            cell -> values.put(cell.field(), new TimedValue(cell.value(), link.origin().time())));
    store(
        new SourceRow(
            link.origin(),
            false,
            Long.MIN_VALUE,
            link.origin().time(),
            Versions.in(link.cells(), rows.table().options().versionColumn()),
            link.key(),
            values));
  }

  /** Forgets the row, unless a record later than {@code writer} has written it again. */
  void unlink(Origin writer) {
    if (old != null && old.origin().equals(writer)) {
      store(old.exists() ? SourceRow.deleted(writer, false, rows.now(), null) : old);
    }
  }

  /** Applies a put. {@code later} is the stored row if a newer record was applied first. */
  private void put(
      ChangeEvent event, Mutation.Put put, @Nullable SourceRow later, @Nullable Object version) {
    Origin origin = event.origin();
    long time = later == null ? origin.time() : RecordOrder.ceiling(origin, later.origin());
    // A source that has been moved reloads the rows that a statement deleted.
    boolean reloads =
        old != null
            && !old.exists()
            && !old.afterDelete()
            && old.origin().run() < origin.run()
            && event.arrival() == ArrivalOrder.IN_ORDER;
    long deletedAt = old == null || reloads ? Long.MIN_VALUE : old.deletedAt();
    boolean replayed = event.arrival().isFromRejects();
    if (state.isTruncated(origin)) {
      return;
    } else if (replayed && (old == null || !old.exists())) {
      new RefusedRecords(state, rows).requireDeletesRemembered(origin, "its row is absent");
    }
    if ((later != null && (!later.exists() || time <= deletedAt))
        || (replayed && time < deletedAt && !requireNonNull(old).exists())) {
      return;
    }
    boolean replaces = later == null && put.mode() == Mutation.Mode.REPLACE;
    Map<Field, TimedValue> values =
        new LinkedHashMap<>(old == null || replaces ? Map.of() : old.values());
    values.keySet().removeIf(field -> !rows.table().has(field));
    List<Mutation.Cell> written =
        later == null
            ? put.cells()
            : put.cells().stream()
                .filter(cell -> isUnwrittenSince(later, cell.field(), time))
                .toList();
    List<Mutation.Cell> carried = merge(values, written, time);
    SourceRow next =
        later == null
            ? new SourceRow(
                origin,
                false,
                deletedAt,
                old != null && old.key().equals(put.key()) ? old.keyedAt() : time,
                version,
                put.key(),
                values)
            : new SourceRow(
                later.origin(),
                later.afterDelete(),
                deletedAt,
                later.keyedAt(),
                version,
                later.key(),
                values);
    try {
      RowSize.check(rows.table(), next.cells(), rows.limits());
    } catch (HaliteException tooLarge) {
      throw new RefusedException(tooLarge);
    }
    leaveKey(event, next.key());
    store(next);
    if (later == null) {
      Mutation.Put sent =
          replayed && old == null
              ? put.stamped(new Mutation.Stamp(put.stamp().millis(), true))
              : put;
      rows.effects().forward(new RowWrite(origin, event.arrival(), sent, owner, carried));
    } else if (!written.isEmpty()) {
      Mutation.Put late =
          new Mutation.Put(
              later.key(),
              written,
              Mutation.Mode.MERGE,
              new Mutation.Stamp(Math.max(time, later.keyedAt()), true));
      rows.effects()
          .forward(new RowWrite(later.origin(), ArrivalOrder.IN_ORDER, late, owner, carried));
    }
  }

  /**
   * Builds the table's key for a put whose event omits part of it. The key's values come from the
   * put's cells, or else from the row's previous key.
   */
  private Mutation.Put withKey(Mutation.Put put) {
    KeyLayout layout = rows.table().key();
    Map<Field, @Nullable Object> known = new HashMap<>();
    Stream.concat(keyCells(old == null ? List.of() : old.key()), put.cells().stream())
        .forEach(cell -> known.put(cell.field(), cell.value()));
    List<Object> key = new ArrayList<>();
    for (Field field : layout.fields()) {
      Object part = known.get(field);
      if (part == null) {
        throw new RefusedException(
            ErrorCode.INVALID_VALUE.error(
                "The event leaves out the unchanged value of key column %s, and no earlier event of"
                    + " its row has been read. Skip the record, and have Debezium take an"
                    + " incremental snapshot of the row.",
                rows.table().nameOf(field)));
      }
      key.add(part);
    }
    return new Mutation.Put(
        key,
        put.cells().stream().filter(cell -> layout.positionOf(cell.field()) < 0).toList(),
        put.mode(),
        put.stamp());
  }

  private Stream<Mutation.Cell> keyCells(List<Object> key) {
    List<Field> fields = rows.table().key().fields();
    return IntStream.range(0, key.size())
        .mapToObj(position -> new Mutation.Cell(fields.get(position), key.get(position)));
  }

  private static boolean isUnwrittenSince(SourceRow row, Field field, long time) {
    TimedValue stored = row.values().get(field);
    return !(field instanceof Field.WholeFamily) && (stored == null || stored.time() <= time);
  }

  /** Writes cells into a row's values, and returns the row's other cells. */
  private static List<Mutation.Cell> merge(
      Map<Field, TimedValue> values, List<Mutation.Cell> cells, long time) {
    Map<Field, TimedValue> untouched = new LinkedHashMap<>(values);
    for (Mutation.Cell cell : cells) {
      if (cell.field() instanceof Field.WholeFamily) {
        values.keySet().removeIf(field -> new Mutation.Cell(field, null).isWithin(cell.field()));
        untouched.keySet().retainAll(values.keySet());
      } else {
        TimedValue before = untouched.remove(cell.field());
        values.put(
            cell.field(),
            new TimedValue(cell.value(), before == null ? time : Math.max(time, before.time())));
      }
    }
    List<Mutation.Cell> left = new ArrayList<>(untouched.size());
    untouched.forEach((field, timed) -> left.add(new Mutation.Cell(field, timed.value())));
    return left;
  }

  /**
   * Deletes the table's row under the current key, unless the next key is the same. For a row that
   * was written before the source began, only the event tells the former key.
   */
  private void leaveKey(ChangeEvent event, List<Object> next) {
    if (old != null && old.exists() && !old.key().equals(next)) {
      release(event.origin(), old.key());
    } else if (old == null && event.formerKey() != null) {
      rows.effects().forward(FollowedRow.vacate(event, event.formerKey(), rows.table()));
    }
  }

  private void release(Origin origin, List<Object> key) {
    Mutation.Delete delete =
        Mutation.Delete.ofRow(key, null, new Mutation.Stamp(origin.time(), false));
    rows.effects().forward(new RowWrite(origin, ArrivalOrder.IN_ORDER, delete, owner, List.of()));
  }

  private void store(SourceRow next) {
    note.replace(
        next.exists()
            ? SourceNotes.FOREVER
            : rows.now() + rows.table().options().tombstoneTtlMillis(),
        next::writeTo);
  }
}
