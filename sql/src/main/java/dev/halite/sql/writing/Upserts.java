package dev.halite.sql.writing;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.keys.RowIds;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.mutations.Mutation;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.tree.FieldList;
import dev.halite.sql.tree.Query;
import dev.halite.sql.tree.Query.ValuesList;
import dev.halite.sql.tree.Query.ValuesRow;
import dev.halite.sql.tree.SyntaxNode;
import dev.halite.sql.tree.WriteStatement.Insert;
import dev.halite.sql.tree.WriteStatement.OnConflict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the rows of an UPSERT or an INSERT into mutations. */
final class Upserts {
  private final Binder binder;
  private final Table table;
  private final List<Field> targets;
  private final List<Type> types;
  private final int[] keyPositions;
  private final Mutation.Mode mode;
  private final Mutation.Stamp stamp;
  private final @Nullable RowIds newIds;

  /** {@code ids} gives the ids of new rows, if the table has no primary key. */
  Upserts(Insert upsert, Binder binder, Table table, Mutation.Stamp stamp, Supplier<RowIds> ids) {
    this.binder = binder;
    this.table = table;
    this.targets = targets(upsert.fields(), table);
    this.types = targets.stream().map(table::typeOf).toList();
    this.keyPositions = targets.stream().mapToInt(table.key()::positionOf).toArray();
    this.stamp = stamp;
    this.newIds =
        table.isKeyless() && !targets.containsAll(table.key().fields()) ? ids.get() : null;
    this.mode = modeOf(upsert);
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
  }

  Mutation.Mode mode() {
    return mode;
  }

  /** A row with a new id needs no check: if the id exists, this request has written it before. */
  private Mutation.Mode modeOf(Insert upsert) {
    if (newIds != null) {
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

  /** {@code subject} begins the message, as in "This row". */
  void checkWidth(int values, String subject, SyntaxNode node) {
    if (values != targets.size()) {
      throw node.locate(
          ErrorCode.INVALID_QUERY.error(
              "%s has %d values for %d columns. Give one each for %s.",
              subject,
              values,
              targets.size(),
              targets.stream().map(table::nameOf).collect(joining(", "))));
    }
  }

  /**
   * The mutation for a row. Throws if a value is invalid.
   *
   * @param number the row's place in the statement, from 0
   * @param nodes for each column, where an error belongs
   */
  Mutation.Put put(
      long number, IntFunction<@Nullable Object> values, IntFunction<SyntaxNode> nodes) {
    Object[] key = new Object[table.key().parts().size()];
    if (newIds != null) {
      key[0] = newIds.at(number);
    }
    List<Mutation.Cell> cells = new ArrayList<>(targets.size());
    for (int i = 0; i < targets.size(); i++) {
      try {
        Object value = Coercion.toType(values.apply(i), types.get(i));
        if (keyPositions[i] < 0) {
          cells.addAll(WrittenFields.cells(table, targets.get(i), value));
        } else if (value == null) {
          throw SqlState.NOT_NULL_VIOLATION.error("A key column cannot be NULL. Give it a value.");
        } else {
          key[keyPositions[i]] = value;
        }
      } catch (HaliteException invalidValue) {
        throw nodes.apply(i).locate(invalidValue.about("Column " + table.nameOf(targets.get(i))));
      }
    }
    return new Mutation.Put(List.of(key), cells, mode, stamp);
  }

  /**
   * The mutations for the rows of VALUES. {@code queries} evaluates a value that has a subquery.
   */
  List<Mutation.Put> putsOf(ValuesList list, Function<Expression, @Nullable Object> queries) {
    List<Mutation.Put> puts = new ArrayList<>(list.rows().size());
    for (ValuesRow row : list.rows()) {
      checkWidth(row.values().size(), "This row", row);
      puts.add(
          put(
              puts.size(),
              i -> claimed(i, binder.constant(row.values().get(i), types.get(i), queries)),
              row.values()::get));
    }
    return puts;
  }

  /** Binds the query that gives the rows. */
  BoundQuery rowsOf(Query source) {
    BoundQuery query = binder.query(source);
    checkWidth(query.columns().size(), "The query", source);
    return query.withExpressions(
        Streams.zip(query.expressions().stream(), types.stream(), binder::written).toList());
  }

  /** Binds the rows without evaluating them. */
  void bind(Query source) {
    if (!(source instanceof ValuesList list)) {
      rowsOf(source);
      return;
    }
    for (ValuesRow row : list.rows()) {
      checkWidth(row.values().size(), "This row", row);
      Streams.forEachPair(row.values().stream(), types.stream(), binder::written);
    }
  }

  private @Nullable Object claimed(int column, @Nullable Object written) {
    if (!(targets.get(column) instanceof Field.WholeFamily)) {
      return written;
    }
    Object value = Coercion.toType(written, types.get(column));
    binder.claimCells(targets.get(column), value);
    return value;
  }
}
