package dev.halite.stores.sources;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.catalog.Table;
import dev.halite.config.values.ValueText;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.SourceMutation.RowWrite;
import dev.halite.plan.mutations.SourceRowId;
import dev.halite.serdes.rows.Provenance;
import dev.halite.stores.cells.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Applies a record's write, unless a later truncate covers it or another of the database's rows
 * holds its key.
 */
final class RowWrites {
  private final SourceState state;
  private final PartitionRows rows;
  private final RefusedRecords refusals;
  private final OrderedWrites ordered;

  RowWrites(SourceState state, PartitionRows rows) {
    this.state = state;
    this.rows = rows;
    this.refusals = new RefusedRecords(state, rows);
    this.ordered = new OrderedWrites(rows, refusals);
  }

  /** Throws {@link RefusedException} if the row cannot take the write. */
  void apply(RowWrite write, Row stored) {
    Row row =
        ordered.withoutOverruledDelete(write, withoutTruncated(write.origin().source(), stored));
    String owner = write.owner();
    if (write.write() instanceof Mutation.Put && state.isTruncated(write.origin())) {
      if (owner != null) {
        state.waiting().remove(state.waiting().find(queueOf(write), owner));
        unlink(write, owner);
      }
    } else if (owner == null) {
      ordered.applyInOrder(write, row);
    } else if (write.write() instanceof Mutation.Put put) {
      claim(write, put, owner, row);
    } else {
      release(write, owner, row);
    }
  }

  /**
   * Removes a row that the source wrote before its latest truncate, and returns the resulting row.
   */
  @CanIgnoreReturnValue
  Row withoutTruncated(long source, Row row) {
    if (!state.hasTruncated(source)) {
      return row;
    }
    Provenance last = row.head().provenanceOf(source);
    if (last != null && last.written() && state.isTruncated(last.origin())) {
      return rows.mark(row, new Provenance(last.origin(), false, false, null), true);
    }
    Origin unknown = unknownRecordOf(source, row);
    if (isUnmarkedRowOf(source, row) && state.isTruncated(unknown)) {
      return rows.mark(row, new Provenance(unknown, false, false, null), true);
    }
    return row;
  }

  /** A placeholder origin for a row that the source is not known to have written. */
  static Origin unknownRecordOf(long source, Row row) {
    return new Origin(source, 0, 0, 0, Math.max(0, row.newest()));
  }

  /** Whether release 0.1 wrote the row while this source fed the table. */
  boolean isUnmarkedRowOf(long source, Row row) {
    return row.head().provenances().contains(Provenance.UNMARKED)
        && ordered.isSource(source, found -> found.traits().unmarkedRows());
  }

  /** Retries each write that waits for a key. */
  void retry(WaitingRecords.WaitQueue queue) {
    for (WaitingRecords.Waiter waiter : List.copyOf(state.waiting().waitersIn(queue))) {
      RowWrite write = (RowWrite) state.waiting().read(waiter).record();
      try {
        apply(write, rows.read(write.write().key()));
      } catch (RefusedException refused) {
        state.waiting().remove(waiter);
        refusals.refuse(write.origin(), write.arrival(), write.write(), refused.reason());
      }
    }
  }

  private void claim(RowWrite write, Mutation.Put put, String owner, Row row) {
    Provenance last = row.head().provenanceOf(write.origin().source());
    String holder = last != null && rows.view().exists(row) ? last.owner() : null;
    if (holder != null && !holder.equals(owner) && !ordered.ignoresRecordKeys(write.origin())) {
      refusals.hold(
          queueOf(write), owner, write, write.arrival(), collision(holder, owner, put.key()));
      return;
    }
    if (owner.equals(holder)) {
      ordered.applyInOrder(write, row);
    } else {
      List<Mutation.Cell> cells = new ArrayList<>(write.carried());
      cells.addAll(put.cells());
      // The partition that follows the database's row has ordered this write already. So a
      // tombstone here blocks only a replayed write of a row that was unknown to that partition.
      boolean yields = write.arrival().isFromRejects() && put.stamp().explicit();
      Mutation.Put whole =
          new Mutation.Put(
              put.key(), cells, put.mode(), new Mutation.Stamp(put.stamp().millis(), yields));
      Row after = rows.apply(row, whole, new Provenance(write.origin(), true, false, owner));
      if (after != null && !after.hasValues()) {
        unlink(write, owner);
      }
    }
    if (!state.waiting().isEmpty()) {
      state.waiting().remove(state.waiting().find(queueOf(write), owner));
    }
  }

  private void release(RowWrite write, String owner, Row row) {
    Provenance last = row.head().provenanceOf(write.origin().source());
    boolean holds = last != null && owner.equals(last.owner());
    if (holds) {
      rows.mark(row, new Provenance(write.origin(), false, true, null), true);
    }
    if (!state.waiting().isEmpty()) {
      WaitingRecords.WaitQueue queue = queueOf(write);
      state.waiting().remove(state.waiting().find(queue, owner));
      if (holds) {
        retry(queue);
      }
    }
  }

  private void unlink(RowWrite write, String owner) {
    rows.effects()
        .forward(new SourceMutation.Unlink(write.origin(), SourceRowId.ofRecordKey(owner)));
  }

  private static WaitingRecords.WaitQueue queueOf(RowWrite write) {
    return new WaitingRecords.WaitQueue(
        write.origin().source(), true, SourceRowId.textOf(write.write().key()));
  }

  private String collision(String holder, String owner, List<Object> key) {
    Table table = rows.table();
    String columns =
        table.key().fields().stream().map(table::nameOf).collect(Collectors.joining(", "));
    String values = key.stream().map(ValueText::of).collect(Collectors.joining(", "));
    return "The database's rows with the keys %.200s and %.200s both have (%s) = (%.200s), which is the primary key of table %s. Change one of them in the database, or mirror it into a table whose key includes the database's."
        .formatted(holder, owner, columns, values, table.name());
  }
}
