package dev.halite.sql.writing;

import static java.util.stream.Collectors.joining;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.keys.RowIds;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Type;
import dev.halite.plan.mutations.Mutation;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.FieldList;
import dev.halite.sql.tree.WriteStatement.Insert;
import dev.halite.sql.tree.WriteStatement.OnConflict;
import dev.halite.sql.tree.WriteStatement.ValuesRow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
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

  /**
   * Binds every row, and throws if any value is invalid.
   *
   * @param ids gives the ids of new rows, if the table has no primary key
   */
  static List<Mutation.Put> bind(
      Insert upsert, Binder binder, Table table, Mutation.Stamp stamp, Supplier<RowIds> ids) {
    Upserts upserts = new Upserts(binder, table, targets(upsert.fields(), table));
    Mutation.Mode mode = modeOf(upsert, table);
    RowIds newIds = addsRowIds(upsert, table) ? ids.get() : null;
    OnConflict clause = upsert.onConflict();
    if (newIds != null
        && (upsert.ifNotExists()
            || (clause != null && (clause.target() != null || !clause.assignments().isEmpty())))) {
      throw upsert.locate(
          ErrorCode.INVALID_QUERY.error(
              "Table %s has no primary key, so every row is new and none can conflict. Leave out"
                  + " %s.",
              table.name(), clause == null ? "IF NOT EXISTS" : "ON CONFLICT"));
    }
    List<Mutation.Put> puts = new ArrayList<>(upsert.rows().size());
    for (ValuesRow row : upsert.rows()) {
      puts.add(upserts.put(row, mode, stamp, newIds == null ? null : newIds.at(puts.size())));
    }
    return puts;
  }

  private static boolean addsRowIds(Insert upsert, Table table) {
    return table.isKeyless() && !targets(upsert.fields(), table).containsAll(table.key().fields());
  }

  /** A row with a new id needs no check: if the id exists, this request has written it before. */
  static Mutation.Mode modeOf(Insert upsert, Table table) {
    if (addsRowIds(upsert, table)) {
      return Mutation.Mode.MERGE;
    } else if (upsert.ifNotExists() || upsert.onConflict() != null) {
      return Mutation.Mode.IF_ABSENT;
    }
    return upsert.upsert() ? Mutation.Mode.MERGE : Mutation.Mode.INSERT;
  }

  static List<Field> targets(@Nullable FieldList listed, Table table) {
    if (listed == null) {
      return table.visibleColumns().stream().<Field>map(Column::field).toList();
    }
    List<Field> targets = WrittenFields.distinct(listed.names(), table);
    for (Field field : table.key().fields()) {
      if (!targets.contains(field) && !table.isKeyless()) {
        throw listed.locate(
            ErrorCode.INVALID_QUERY.error(
                "A row of %s needs its whole primary key. Add %s to the columns.",
                table.name(), table.nameOf(field)));
      }
    }
    return targets;
  }

  private Mutation.Put put(
      ValuesRow row, Mutation.Mode mode, Mutation.Stamp stamp, @Nullable Binary newId) {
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
    if (newId != null) {
      key[0] = newId;
    }
    List<Mutation.Cell> cells = new ArrayList<>(targets.size());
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
