package dev.halite.sql.writing;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static java.util.stream.Collectors.joining;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Mutation.Assignment;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.binding.ProposedRow;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.FieldList;
import dev.halite.sql.tree.WriteStatement.Insert;
import dev.halite.sql.tree.WriteStatement.OnConflict;
import dev.halite.sql.tree.WriteStatement.SetClause;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Binds the ON CONFLICT of an INSERT. */
final class ConflictClause {
  private final Binder binder;
  private final Table table;
  private final List<Field> inserted;
  private final ProposedRow proposed;

  private ConflictClause(Insert insert, Binder binder, Table table) {
    this.binder = binder;
    this.table = table;
    this.inserted = Upserts.targets(insert.fields(), table);
    this.proposed = new ProposedRow(table, insert.alias());
  }

  /** Binds the update of an existing row. Empty if there is no clause, or if it changes nothing. */
  static Optional<Mutation.OnConflict> bind(Insert insert, Binder binder, Table table) {
    OnConflict clause = insert.onConflict();
    if (clause == null) {
      return Optional.empty();
    } else if (insert.upsert()) {
      throw clause.locate(
          INVALID_QUERY.error(
              "An UPSERT merges into the row that exists, so it takes no ON CONFLICT. Write"
                  + " INSERT."));
    } else if (clause.target() != null) {
      requireKey(clause.target(), table);
    }
    return Optional.of(new ConflictClause(insert, binder, table).update(clause))
        .filter(update -> !update.assignments().isEmpty());
  }

  private static void requireKey(FieldList target, Table table) {
    List<Field> key = table.key().fields();
    if (!Set.copyOf(WrittenFields.distinct(target.names(), table)).equals(Set.copyOf(key))) {
      throw target.locate(
          INVALID_QUERY.error(
              "Only the primary key of %s can conflict. Write ON CONFLICT (%s), or leave the list"
                  + " out.",
              table.name(), key.stream().map(table::nameOf).collect(joining(", "))));
    }
  }

  private Mutation.OnConflict update(OnConflict clause) {
    List<SetClause> nodes = clause.assignments();
    List<Field> fields =
        WrittenFields.distinct(nodes.stream().map(SetClause::field).toList(), table);
    List<Assignment> assignments = new ArrayList<>();
    for (int i = 0; i < nodes.size(); i++) {
      assignments.addAll(assignments(nodes.get(i), fields.get(i)));
    }
    ExpressionNode where = clause.where();
    Expression condition =
        where == null
            ? Expression.TRUE
            : withoutProposedFamilies(binder.condition(where, proposed), where);
    return new Mutation.OnConflict(proposed.fields(), condition, assignments);
  }

  private List<Assignment> assignments(SetClause node, Field field) {
    Expression value = binder.assignment(node.value(), proposed, table, field);
    if (!proposed.isValueOf(value, field)) {
      WrittenFields.requireOutsideKey(node.field(), field, table);
      Expression checked = withoutProposedFamilies(value, node.value());
      return node.within(() -> RowAction.Update.assignments(table, field, checked));
    } else if (table.key().positionOf(field) >= 0) {
      return List.of();
    }
    boolean given =
        inserted.stream().anyMatch(target -> new Mutation.Cell(target, null).isWithin(field));
    return List.of(
        new Assignment(
            field,
            field instanceof Field.WholeFamily && !given
                ? new Expression.Literal(null, table.typeOf(field))
                : value));
  }

  private Expression withoutProposedFamilies(Expression expression, ExpressionNode node) {
    for (Expression.Input input : Expressions.inputs(expression)) {
      if (input instanceof Expression.Slot slot
          && proposed.fields().get(slot.position()) instanceof Field.WholeFamily family) {
        String name = table.nameOf(family);
        throw node.locate(
            INVALID_QUERY.error(
                "EXCLUDED.%s is a whole family, which only SET %s can take. Read one cell, as in"
                    + " EXCLUDED.%s:city.",
                name, name, name));
      }
    }
    return expression;
  }
}
