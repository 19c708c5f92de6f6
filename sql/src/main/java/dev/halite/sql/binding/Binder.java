package dev.halite.sql.binding;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.select.Select;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.Atom;
import dev.halite.sql.tree.FieldName;
import dev.halite.sql.tree.SelectQuery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the parts of one statement. Every error has its line and column. */
public final class Binder {
  private static final long CELL_BYTES = 256;

  private final StatementContext context;
  private final Budget budget;

  /**
   * @param parameters a value for each {@code ?} of the statement
   * @param now what {@code NOW()} gives, in epoch milliseconds
   */
  public Binder(List<@Nullable Object> parameters, long now, Budget budget) {
    this.budget = budget;
    this.context = new StatementContext(parameters, now, budget);
  }

  /** Binds a SELECT whose FROM names this table. */
  public Select select(SelectQuery select, Table table) {
    return new SelectBinder(select, Relation.of(requireNonNull(select.from()), table), context)
        .bind();
  }

  /** Evaluates a SELECT without a FROM. */
  public StatementResult selectConstants(SelectQuery select) {
    return ConstantSelect.answer(select, context);
  }

  /** Binds the WHERE of an UPDATE or a DELETE. */
  public Expression condition(ExpressionNode where, Table table) {
    return binder(Scope.ofRows(Relation.of(table), "WHERE")).filter(where);
  }

  /** Binds the WHERE of ON CONFLICT DO UPDATE. */
  public Expression condition(ExpressionNode where, ProposedRow proposed) {
    return binder(proposed.scope("WHERE")).filter(where);
  }

  /** Binds the USING of a change of a column's type. */
  public Expression conversion(ExpressionNode value, Table table) {
    return binder(Scope.ofRows(Relation.of(table), "USING")).withoutScores(value);
  }

  /** Binds the value that SET gives a field. A constant is checked against the field's type. */
  public Expression assignment(ExpressionNode value, Table table, Field field) {
    return assignment(value, Scope.ofRows(Relation.of(table), "SET"), table, field);
  }

  /** Binds the value that the SET of ON CONFLICT DO UPDATE gives a field. */
  public Expression assignment(
      ExpressionNode value, ProposedRow proposed, Table table, Field field) {
    return assignment(value, proposed.scope("SET"), table, field);
  }

  private Expression assignment(ExpressionNode value, Scope scope, Table table, Field field) {
    Expression bound = binder(scope).withoutScores(value);
    if (!(bound instanceof Literal literal)) {
      return bound;
    }
    try {
      Literal fitted = Conversions.literal(literal, table.typeOf(field));
      claimCells(field, fitted.value());
      return fitted;
    } catch (HaliteException invalidValue) {
      throw value.locate(invalidValue.about("Column " + table.nameOf(field)));
    }
  }

  /** Evaluates a constant in VALUES or USING TIMESTAMP, without coercing it. */
  public @Nullable Object constant(ExpressionNode value) {
    if (value instanceof Atom atom) {
      return context.valueOf(atom);
    }
    return Evaluator.constant(binder(Scope.ofConstants("A value")).bind(value), budget);
  }

  /** Evaluates a constant and coerces it to a type. */
  public @Nullable Object constant(ExpressionNode value, Type type) {
    return value.within(() -> Coercion.toType(constant(value), type));
  }

  /** Charges the budget for a value written to a whole family: each JSON member becomes a cell. */
  public void claimCells(Field field, @Nullable Object value) {
    if (field instanceof Field.WholeFamily && value instanceof JsonText json) {
      budget.keep(CELL_BYTES * json.text().chars().filter(sign -> sign == ':').count());
    }
  }

  /** Resolves a column, a qualifier or a whole family, or throws INVALID_QUERY. */
  public static Field field(FieldName field, Table table) {
    return Relation.of(table).field(field);
  }

  /** The fields that {@code *} selects. */
  public static List<Field> allFields(Table table) {
    return Relation.of(table).fields();
  }

  private ExpressionBinder binder(Scope scope) {
    return new ExpressionBinder(scope, context);
  }
}
