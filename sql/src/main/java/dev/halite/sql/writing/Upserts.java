package dev.halite.sql.writing;

import static java.util.stream.Collectors.joining;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.Type;
import dev.halite.plan.mutations.Mutation;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.FieldList;
import dev.halite.sql.tree.WriteStatement.Insert;
import dev.halite.sql.tree.WriteStatement.ValuesRow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the rows of an UPSERT or an INSERT into mutations. */
final class Upserts {
  private final Binder binder;
  private final Table table;
  private final List<Field> targets;
  private final List<Type> types;
  private final int[] keyPositions;

  private Upserts(Binder binder, Table table, List<Field> targets) {
    this.binder = binder;
    this.table = table;
    this.targets = targets;
    this.types = targets.stream().map(table::typeOf).toList();
    this.keyPositions = targets.stream().mapToInt(table.key()::positionOf).toArray();
  }

  /** Binds every row, and throws if any value is invalid. */
  static List<Mutation.Put> bind(Insert upsert, Binder binder, Table table, Mutation.Stamp stamp) {
    Upserts upserts = new Upserts(binder, table, targets(upsert.fields(), table));
    Mutation.Mode mode = modeOf(upsert);
    return upsert.rows().stream().map(row -> upserts.put(row, mode, stamp)).toList();
  }

  static Mutation.Mode modeOf(Insert upsert) {
    if (upsert.ifNotExists() || upsert.onConflict() != null) {
      return Mutation.Mode.IF_ABSENT;
    }
    return upsert.upsert() ? Mutation.Mode.MERGE : Mutation.Mode.INSERT;
  }

  static List<Field> targets(@Nullable FieldList listed, Table table) {
    if (listed == null) {
      return table.columns().stream().<Field>map(Column::field).toList();
    }
    List<Field> targets = WrittenFields.distinct(listed.names(), table);
    for (Field field : table.key().fields()) {
      if (!targets.contains(field)) {
        throw listed.locate(
            ErrorCode.INVALID_QUERY.error(
                "A row of %s needs its whole primary key. Add %s to the columns.",
                table.name(), table.nameOf(field)));
      }
    }
    return targets;
  }

  private Mutation.Put put(ValuesRow row, Mutation.Mode mode, Mutation.Stamp stamp) {
    List<ExpressionNode> values = row.values();
    if (values.size() != targets.size()) {
      throw row.locate(
          ErrorCode.INVALID_QUERY.error(
              "This row has %d values for %d columns. Give one each for %s.",
              values.size(),
              targets.size(),
              targets.stream().map(table::nameOf).collect(joining(", "))));
    }
    Object[] key = new Object[table.key().parts().size()];
    List<Mutation.Cell> cells = new ArrayList<>(targets.size() - key.length);
    for (int i = 0; i < targets.size(); i++) {
      try {
        Object value = binder.constant(values.get(i), types.get(i));
        if (keyPositions[i] < 0) {
          binder.claimCells(targets.get(i), value);
          cells.addAll(WrittenFields.cells(table, targets.get(i), value));
        } else if (value == null) {
          throw ErrorCode.INVALID_VALUE.error("A key column cannot be NULL. Give it a value.");
        } else {
          key[keyPositions[i]] = value;
        }
      } catch (HaliteException invalidValue) {
        throw values.get(i).locate(invalidValue.about("Column " + table.nameOf(targets.get(i))));
      }
    }
    return new Mutation.Put(List.of(key), cells, mode, stamp);
  }
}
