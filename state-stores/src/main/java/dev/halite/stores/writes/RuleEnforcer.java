package dev.halite.stores.writes;

import dev.halite.config.columns.Field;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.rules.TableRules;
import dev.halite.plan.rules.Tally;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowView;
import dev.halite.stores.layout.Tallies;
import dev.halite.stores.partition.TableStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies a table's {@link TableRules} to writes, and keeps the tallies of the table's rows. */
final class RuleEnforcer implements IndexMaintainer {
  private final TableRules rules;
  private final Tallies tallies;
  private final RowView view;
  private final Map<Field, RowView.FieldReader> readers = new HashMap<>();

  RuleEnforcer(TableRules rules, RowView view, Tallies tallies) {
    this.rules = rules;
    this.view = view;
    this.tallies = tallies;
  }

  TableRules rules() {
    return rules;
  }

  List<Mutation.Cell> cellsToWrite(Row before, List<Mutation.Cell> cells) {
    return rules.write(valuesOf(before), cells);
  }

  @Nullable Object versionToRemember(Row before, Mutation.Delete delete) {
    return rules.delete(valuesOf(before), delete);
  }

  /** Refuses a change that adds data to a partition key which is at its size limit. */
  @Override
  public void check(RowChange change, boolean isDelete) {
    String partitionKey = rules.partitionKeyOf(change.after().keyValues());
    if (partitionKey != null
        && tallyOf(change.after()).bytes() > tallyOf(change.before()).bytes()) {
      rules.requireRoom(partitionKey, tallies.get(Tallies.ROWS, partitionKey).bytes());
    }
  }

  @Override
  public void apply(RowChange change, long now, TableStore.Effects effects) {
    tallies.add(
        Tallies.ROWS,
        rules.partitionKeyOf(change.after().keyValues()),
        tallyOf(change.after()).minus(tallyOf(change.before())));
  }

  Tally tallyOf(Row row) {
    if (row.hasValues()) {
      return new Tally(1, 0, rules.sizeOf(valuesOf(row)));
    }
    return row.head().deletedVersion() == null ? Tally.NONE : new Tally(0, 1, 0);
  }

  TableRules.RowValues valuesOf(Row row) {
    return field -> readers.computeIfAbsent(field, view::readerOf).read(row);
  }
}
