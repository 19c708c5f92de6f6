package dev.halite.stores.sources;

import dev.halite.config.columns.Field;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation.RowWrite;
import dev.halite.serdes.rows.Cells;
import dev.halite.serdes.rows.Provenance;
import dev.halite.serdes.rows.Tombstone;
import dev.halite.stores.cells.CellAddress;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.Versions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Applies a record's write to its row, in its order among the other records of its source. */
record OrderedWrites(PartitionRows rows, RefusedRecords refusals) {
  void applyInOrder(RowWrite record, Row row) {
    Origin origin = record.origin();
    Mutation.Write write = record.write();
    boolean deletes = write instanceof Mutation.Delete;
    Provenance last = row.head().provenanceOf(origin.source());
    boolean repeated = isRepeated(record, last);
    if (repeated && writesRowOnce(origin)) {
      return;
    } else if (record.arrival() == ArrivalOrder.FORWARDED
        && last != null
        && last.owner() != null
        && last.origin().run() > 0
        && !ignoresRecordKeys(origin)) {
      return;
    } else if (record.arrival().isFromRejects() && write instanceof Mutation.Put put) {
      write = withoutLaterDeletes(put, origin, row);
    }
    if (last != null
        && RecordOrder.isOvertaken(origin, record.arrival(), last.origin())
        && !hasHigherVersion(record, row)) {
      Provenance kept =
          new Provenance(
              last.origin(), last.written() || !deletes, last.afterDelete(), last.owner());
      rows.apply(row, overtaken(record, write, row, last.origin()), kept);
      return;
    } else if (record.arrival().isFromRejects() && !write.stamp().explicit()) {
      // A row written by release 0.1 does not record the order of records within a millisecond.
      long time =
          row.head().provenances().contains(Provenance.UNMARKED)
              ? origin.time() - 1
              : origin.time();
      if (last != null && (!repeated || isAboveStoredVersion(record, row))) {
        // The previous record's timestamp may have been raised above a statement's tombstone.
        time =
            Math.max(
                Math.max(time, last.origin().time()),
                last.written() ? row.head().tombstone().through() + 1 : time);
      }
      write = write.stamped(new Mutation.Stamp(time, true));
    }
    Row after = rows.apply(row, write, new Provenance(origin, true, deletes, record.owner()));
    if (after == null && deletes) {
      // VERSION_COLUMN rejected the delete. Mark the row, so that the Kafka tombstone which follows
      // the delete is ignored too.
      rows.mark(
          row,
          last == null
              ? new Provenance(origin, false, true, null)
              : new Provenance(last.origin(), last.written(), true, last.owner()),
          false);
    }
  }

  /**
   * Removes a row's tombstone if it must not block this put. There are two such cases: a statement
   * emptied the table before its source was moved, or a change event deleted the row with the same
   * timestamp as the put.
   */
  Row withoutOverruledDelete(RowWrite record, Row row) {
    Tombstone tombstone = row.head().tombstone();
    if (!tombstone.exists()
        || row.hasValues()
        || record.arrival() != ArrivalOrder.IN_ORDER
        || !(record.write() instanceof Mutation.Put put)
        || row.head().provenances().contains(Provenance.UNMARKED)) {
      return row;
    }
    Origin origin = record.origin();
    Provenance last = row.head().provenanceOf(origin.source());
    boolean overruled;
    if (last != null && last.afterDelete()) {
      overruled =
          put.stamp().explicit()
              && put.stamp().millis() == tombstone.through()
              && !RecordOrder.isOvertaken(origin, ArrivalOrder.IN_ORDER, last.origin())
              && !Versions.isLower(
                  Versions.of(put, rows.table().options().versionColumn()),
                  row.head().deletedVersion())
              && isSource(origin.source(), Source::isMirror);
    } else {
      overruled =
          origin.run() > 1
              && isSource(
                  origin.source(), source -> tombstone.madeAt() <= source.lineage().startedAt());
    }
    return overruled ? rows.mark(row, new Provenance(origin, false, false, null), true) : row;
  }

  /**
   * Returns a replayed put without the cells that were cleared after it. A cell's tombstone, even
   * an expired one, shows the clearing until the row's next write. After that write, or if the row
   * is absent, the put is refused if a delete's tombstone may have expired.
   */
  private Mutation.Put withoutLaterDeletes(Mutation.Put put, Origin origin, Row row) {
    if (!rows.view().exists(row)) {
      refusals.requireDeletesRemembered(origin, "its row is absent");
      return put;
    }
    boolean writtenLongAfter =
        row.newest() - origin.time() >= rows.table().options().tombstoneTtlMillis();
    List<Mutation.Cell> cells = new ArrayList<>();
    for (Mutation.Cell cell : put.cells()) {
      if (cell.value() == null
          || clearedThrough(row, cell.field()) < origin.time()
          || put.stamp().explicit()) {
        cells.add(cell);
      }
      if (cell.value() != null
          && writtenLongAfter
          && rows.table().has(cell.field())
          && isUnwritten(row, cell.field())) {
        refusals.requireDeletesRemembered(
            origin, "its row has changed and lacks " + rows.table().nameOf(cell.field()));
      }
    }
    return put.withCells(cells);
  }

  private static long clearedThrough(Row row, Field field) {
    CellAddress address = CellAddress.of(field);
    Cells family = row.cells(address.family());
    int position = family.positionOf(address.name());
    return Math.max(
        family.tombstone().through(),
        position < 0 ? Long.MIN_VALUE : family.cells().get(position).tombstone().through());
  }

  /** Adjusts a record that arrived out of order, so that it changes no cell of the newer record. */
  private Mutation.Write overtaken(RowWrite record, Mutation.Write write, Row row, Origin last) {
    Mutation.Stamp stamp = write.stamp();
    if (stamp.explicit()) {
      return stamp.millis() == row.newest()
          ? write.stamped(new Mutation.Stamp(stamp.millis() - 1, true))
          : write;
    } else if (record.arrival() == ArrivalOrder.IN_ORDER
        && write instanceof Mutation.Put put
        && put.mode() == Mutation.Mode.MERGE
        && !put.cells().isEmpty()
        && row.head().tombstone().through() > last.time()
        && rows.view().exists(row)) {
      // The tombstone is not from this source, so this record overrides it by arriving later, as
      // the newer record did.
      return put.withCells(
          put.cells().stream().filter(cell -> isUnwritten(row, cell.field())).toList());
    }
    return write.stamped(new Mutation.Stamp(RecordOrder.ceiling(record.origin(), last), true));
  }

  private boolean isUnwritten(Row row, Field field) {
    if (field instanceof Field.WholeFamily) {
      return false;
    }
    CellAddress address = CellAddress.of(field);
    return row.cells(address.family()).positionOf(address.name()) < 0;
  }

  /** Whether a replayed record has written this row before, as one of its several rows. */
  private boolean isRepeated(RowWrite record, @Nullable Provenance last) {
    Origin origin = record.origin();
    return record.arrival().isFromRejects()
        && last != null
        && last.written()
        && last.origin().run() > 0
        && last.origin().isSameRecordAs(origin)
        && last.origin().time() == origin.time()
        && !isSource(origin.source(), Source::isMirror);
  }

  /** A record's rows with one key are one write, unless versions or timestamps tell them apart. */
  private boolean writesRowOnce(Origin origin) {
    return rows.table().options().versionColumn() == null
        && isSource(origin.source(), source -> source.options().timestampField() == null);
  }

  /** VERSION_COLUMN decides between records that arrive out of order, if both have a version. */
  private boolean hasHigherVersion(RowWrite record, Row row) {
    return record.arrival() == ArrivalOrder.IN_ORDER && isAboveStoredVersion(record, row);
  }

  private boolean isAboveStoredVersion(RowWrite record, Row row) {
    Field column = rows.table().options().versionColumn();
    if (column == null) {
      return false;
    }
    Object stored =
        rows.view().exists(row)
            ? rows.view().readerOf(column).read(row)
            : row.head().deletedVersion();
    return Versions.isLower(stored, Versions.of(record.write(), column));
  }

  boolean isSource(long lineage, Predicate<Source> condition) {
    return rows.table().findSourceByLineage(lineage).filter(condition).isPresent();
  }

  boolean ignoresRecordKeys(Origin origin) {
    return isSource(
        origin.source(), source -> source.options().keyFormat() == SourceOptions.Format.NONE);
  }
}
