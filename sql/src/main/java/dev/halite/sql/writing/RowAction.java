package dev.halite.sql.writing;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Mutation.Assignment;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.WriteStatement;
import dev.halite.sql.tree.WriteStatement.SetClause;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The change that an UPDATE or a DELETE makes to each matching row. */
sealed interface RowAction {
  /** Over the variables of the target, until the action is {@link #rewritten}. */
  Expression where();

  /** The same action, with its WHERE and the values of its assignments replaced. */
  RowAction rewritten(UnaryOperator<Expression> rewrite);

  /** The same action for other rows. */
  RowAction where(Expression condition);

  /** The assignments whose values depend on the row, and so can be invalid for some. */
  List<Assignment> computed();

  /**
   * The mutation for some rows.
   *
   * @param byKeyAlone whether the WHERE asks for these keys and nothing else
   */
  Mutation forKeys(List<List<Object>> keys, boolean byKeyAlone);

  private static Expression where(@Nullable ExpressionNode where, Binder binder, Scan target) {
    return where == null ? Expression.TRUE : binder.condition(where, target);
  }

  record Update(Expression where, List<Assignment> assignments, Mutation.Stamp stamp)
      implements RowAction {
    static Update bind(
        WriteStatement.Update update, Binder binder, Scan target, Mutation.Stamp stamp) {
      Table table = target.table();
      List<SetClause> nodes = update.assignments();
      List<Field> fields =
          WrittenFields.outsideKey(nodes.stream().map(SetClause::field).toList(), table);
      List<Assignment> assignments = new ArrayList<>();
      for (int i = 0; i < nodes.size(); i++) {
        Field field = fields.get(i);
        Expression value = binder.assignment(nodes.get(i).value(), target, field);
        assignments.addAll(nodes.get(i).within(() -> assignments(table, field, value)));
      }
      return new Update(RowAction.where(update.where(), binder, target), assignments, stamp);
    }

    @Override
    public Update where(Expression condition) {
      return new Update(condition, assignments, stamp);
    }

    @Override
    public Update rewritten(UnaryOperator<Expression> rewrite) {
      return new Update(
          rewrite.apply(where),
          assignments.stream()
              .map(each -> new Assignment(each.field(), rewrite.apply(each.value())))
              .toList(),
          stamp);
    }

    static List<Assignment> assignments(Table table, Field field, Expression value) {
      if (!(field instanceof Field.WholeFamily)) {
        return List.of(new Assignment(field, value));
      } else if (value instanceof Expression.Literal literal) {
        return WrittenFields.cells(table, field, literal.value()).stream()
            .map(
                cell ->
                    new Assignment(
                        cell.field(),
                        new Expression.Literal(cell.value(), table.typeOf(cell.field()))))
            .toList();
      }
      throw ErrorCode.INVALID_QUERY.error(
          "A whole family can be set only to a constant. Set each cell, as in %s:city = ...",
          table.nameOf(field));
    }

    @Override
    public List<Assignment> computed() {
      return assignments.stream()
          .filter(assignment -> !(assignment.value() instanceof Expression.Literal))
          .toList();
    }

    @Override
    public Mutation forKeys(List<List<Object>> keys, boolean byKeyAlone) {
      return new Mutation.Update(keys, byKeyAlone ? Expression.TRUE : where, assignments, stamp);
    }
  }

  /** A DELETE of rows or, with targets, of some of their cells. */
  record Delete(Expression where, List<Field> targets, Mutation.Stamp stamp) implements RowAction {
    static Delete bind(
        WriteStatement.Delete delete, Binder binder, Scan target, Mutation.Stamp stamp) {
      Table table = target.table();
      return new Delete(
          RowAction.where(delete.where(), binder, target),
          WrittenFields.outsideKey(delete.fields(), table),
          stamp);
    }

    @Override
    public Delete where(Expression condition) {
      return new Delete(condition, targets, stamp);
    }

    @Override
    public Delete rewritten(UnaryOperator<Expression> rewrite) {
      return new Delete(rewrite.apply(where), targets, stamp);
    }

    @Override
    public List<Assignment> computed() {
      return List.of();
    }

    @Override
    public Mutation forKeys(List<List<Object>> keys, boolean byKeyAlone) {
      return new Mutation.Delete(keys, byKeyAlone ? null : where, targets, null, stamp);
    }
  }
}
