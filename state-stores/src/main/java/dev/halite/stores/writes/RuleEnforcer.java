package dev.halite.stores.writes;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.rules.TableRules;
import dev.halite.plan.rules.Tally;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowView;
import dev.halite.stores.layout.StoredRows;
import dev.halite.stores.layout.Tallies;
import dev.halite.stores.partition.TableStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a table with rules does beyond a plain one: checks, tallies, and indexes that have code. */
final class RuleEnforcer {
  private static final int ROWS_A_FILL = 64;
  private static final long BYTES_A_FILL = 256 << 10;

  private final TableRules rules;
  private final Tallies tallies;
  private final List<ComputedEntries> indexes;
  private final RowView view;
  private final Map<Field, RowView.FieldReader> readers = new HashMap<>();
  private long fillingBytes;

  RuleEnforcer(TableRules rules, RowView view, WriteContext context) {
    this.rules = rules;
    this.view = view;
    tallies = context.tallies();
    Table table = view.schema().table();
    indexes =
        table.indexes().stream()
            .filter(index -> index.isMaintained() && index.code() != null)
            .map(index -> new ComputedEntries(index, table, rules, context))
            .toList();
  }

  List<Mutation.Cell> cellsToWrite(Row before, List<Mutation.Cell> cells) {
    return rules.write(valuesOf(before), cells);
  }

  @Nullable Object versionToRemember(Row before, Mutation.Delete delete) {
    return rules.delete(valuesOf(before), delete);
  }

  /** Refuses a change that grows a full partition key. */
  void check(RowChange change) {
    String partitionKey = rules.partitionKeyOf(change.after().keyValues());
    if (partitionKey != null
        && tallyOf(change.after()).bytes() > tallyOf(change.before()).bytes()) {
      rules.requireRoom(partitionKey, tallies.get(Tallies.ROWS, partitionKey).bytes());
    }
  }

  void changed(Row before, Row after) {
    tallies.add(
        Tallies.ROWS,
        rules.partitionKeyOf(after.keyValues()),
        tallyOf(after).minus(tallyOf(before)));
    indexes.forEach(index -> index.changed(after, !before.head().isEmpty()));
  }

  /** Little waits at a time, so that a walk's deadline also bounds the code's time and output. */
  void fill(long indexId, Row row, TableStore.Effects effects) {
    for (ComputedEntries index : indexes) {
      if (index.indexId() == indexId) {
        index.changed(row, true);
        fillingBytes += tallyOf(row).bytes();
        if (index.waitingRows() >= ROWS_A_FILL || fillingBytes >= BYTES_A_FILL) {
          flush(effects);
        }
      }
    }
  }

  void flush(TableStore.Effects effects) {
    indexes.forEach(index -> index.flush(this::valuesOf, effects));
    fillingBytes = 0;
  }

  boolean hasDeferredRows() {
    for (ComputedEntries index : indexes) {
      if (index.deferred().any()) {
        return true;
      }
    }
    return false;
  }

  /** Gives each index a few of the rows that it has put off, and more until the deadline. */
  void retryDeferred(StoredRows stored, TableStore.Effects effects, Deadline deadline) {
    for (ComputedEntries index : indexes) {
      boolean goesOn = true;
      while (goesOn && index.deferred().any()) {
        goesOn =
            index.retry(nextDeferred(index, stored), this::valuesOf, effects)
                && !deadline.hasPassed();
      }
    }
  }

  private List<Row> nextDeferred(ComputedEntries index, StoredRows stored) {
    List<Row> rows = new ArrayList<>();
    long bytes = 0;
    for (byte[] rowKey : index.deferred().next(ROWS_A_FILL)) {
      Row row = stored.read(rowKey);
      rows.add(row);
      bytes += tallyOf(row).bytes();
      if (bytes >= BYTES_A_FILL) {
        break;
      }
    }
    return rows;
  }

  private Tally tallyOf(Row row) {
    if (row.hasValues()) {
      return new Tally(1, 0, rules.sizeOf(valuesOf(row)));
    }
    return row.head().deletedVersion() == null ? Tally.NONE : new Tally(0, 1, 0);
  }

  private TableRules.RowValues valuesOf(Row row) {
    return field -> readers.computeIfAbsent(field, view::readerOf).read(row);
  }
}
