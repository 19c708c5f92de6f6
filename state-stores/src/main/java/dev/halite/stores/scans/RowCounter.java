package dev.halite.stores.scans;

import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.partition.KeyScan;
import dev.halite.serdes.rows.Cell;
import dev.halite.stores.cells.CellAddress;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowView;
import dev.halite.stores.layout.Counts;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.layout.StoredRows;
import dev.halite.stores.rocks.RocksCursor;
import dev.halite.stores.sorted.EntryScan;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Counts exactly without a scan: takes the stored counters, and subtracts the expired data in rows
 * that the sweep has yet to reach. All rows are read only while a changed TTL is being applied.
 */
public final class RowCounter {
  private final TableSnapshot snapshot;
  private final long now;
  private final RowView view;
  private final Deadline deadline;

  public RowCounter(TableSnapshot snapshot, long now, Deadline deadline) {
    this.snapshot = snapshot;
    this.now = now;
    this.view = snapshot.viewAt(now, null);
    this.deadline = deadline;
  }

  public long rows() {
    long[] rows = {snapshot.metadata().rows()};
    visitUnswept(row -> rows[0] -= row.hasValues() && !view.exists(row) ? 1 : 0);
    return rows[0];
  }

  /** The entries of an index beside the rows, which has one for each row once it is filled. */
  public long entries(Index index) {
    if (!snapshot.metadata().backfills().containsKey(index.id())) {
      return rows();
    }
    return new EntryScan(snapshot.schema().table(), index, Keyspace.index(index.id()), now)
        .count(snapshot.records(), deadline);
  }

  public Map<String, Long> qualifiers(int family) {
    Map<String, Long> counts = new HashMap<>();
    byte[] prefix = Keyspace.qualifiers(family);
    RocksCursor cursor = snapshot.records().cursor(prefix, Keyspace.endOf(prefix));
    for (boolean found = cursor.first(); found; found = cursor.next()) {
      counts.put(
          CellAddress.qualifierOf(Keyspace.nameOfQualifier(cursor.key())),
          Counts.decode(cursor.value()));
    }
    visitUnswept(
        row -> {
          boolean exists = view.exists(row);
          for (Cell cell : row.cells(family).cells()) {
            if (!cell.versions().isEmpty()
                && (!exists || view.visible(row, family, cell.versions()).isEmpty())) {
              counts.merge(CellAddress.qualifierOf(cell.name()), -1L, Long::sum);
            }
          }
        });
    counts.values().removeIf(count -> count <= 0);
    return counts;
  }

  /** Visits every row in which something may have expired. */
  private void visitUnswept(Consumer<Row> visitor) {
    if (!snapshot.history().isSettled()) {
      snapshot.visitRows(
          KeyScan.EVERYTHING,
          false,
          deadline,
          row -> {
            visitor.accept(row);
            return true;
          });
      return;
    }
    StoredRows rows = snapshot.rows();
    RocksCursor queue =
        snapshot
            .records()
            .cursor(Keyspace.Queue.ROWS.at(Long.MIN_VALUE), Keyspace.Queue.ROWS.at(now + 1));
    for (boolean found = queue.first(); found; found = queue.next()) {
      deadline.check();
      visitor.accept(rows.read(Keyspace.Queue.ROWS.keyOf(queue.key())));
    }
  }
}
