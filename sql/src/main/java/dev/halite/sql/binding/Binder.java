package dev.halite.sql.binding;

import dev.halite.config.catalog.StoredView;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.relational.RowSources;
import dev.halite.sql.relational.Variables;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.Atom;
import dev.halite.sql.tree.FieldName;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.Query;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds the parts of one statement. Every error has its line and column. */
public final class Binder {
  private static final long CELL_BYTES = 256;

  private final StatementContext context;
  private final QueryScope outermost;
  private final Budget budget;

  /**
   * @param parameters a value for each {@code ?} of the statement
   * @param now what {@code NOW()} gives, in epoch milliseconds
   * @param database that of tables which are named without one
   */
  public Binder(
      List<@Nullable Object> parameters,
      long now,
      String database,
      TableResolver tables,
      Budget budget) {
    this.outermost = new QueryScope(NameScope.NONE, database, List.of());
    this.budget = budget;
    this.context = new StatementContext(parameters, now, tables, budget);
  }

  /** The tables and subqueries that have been bound so far. */
  public RowSources sources() {
    return context.sources();
  }

  public BoundQuery query(Query query) {
    return new QueryBinder(context).bind(query, outermost, /* isOutermost= */ true);
  }

  /**
   * Binds the rows that a query has without its ORDER BY, LIMIT and OFFSET, with a column for each
   * facet. An error in a facet names it, and has no position.
   */
  public BoundQuery counted(Query query, List<String> facets) {
    return facets.isEmpty()
        ? BoundQuery.of(query(query).rows(), List.of())
        : new QueryBinder(context).facets(query, outermost, facets);
  }

  /** Binds the query of a new view or table, whose columns are named as those of a subquery are. */
  public BoundQuery definition(Query query) {
    return new QueryBinder(context).bind(query, outermost);
  }

  public BoundQuery query(StoredView view) {
    return context.views().bind(view);
  }

  /** The rows that an UPDATE or a DELETE changes. */
  public Scan target(Table table, @Nullable Identifier alias) {
    Scan scan = Relation.of(table, alias, context.newSource()).scan();
    context.sources().add(scan);
    return scan;
  }

  /** Binds the WHERE of an UPDATE or a DELETE, over the variables of its target. */
  public Expression condition(ExpressionNode where, Scan target) {
    return binder(rowsOf(target, "WHERE")).filter(where);
  }

  /** Binds the WHERE of ON CONFLICT DO UPDATE. */
  public Expression condition(ExpressionNode where, ProposedRow proposed) {
    return Variables.unwrapped(binder(proposed.scope("ON CONFLICT")).filter(where));
  }

  /** Binds the USING of a change of a column's type. */
  public Expression conversion(ExpressionNode value, Table table) {
    return Variables.unwrapped(
        binder(Scope.ofStoredRow("USING", Relation.of(table), null)).withoutScores(value));
  }

  /**
   * Binds the value that SET gives a field, over the variables of its target. A constant is checked
   * against the field's type.
   */
  public Expression assignment(ExpressionNode value, Scan target, Field field) {
    return assignment(value, rowsOf(target, "SET"), target.table(), field);
  }

  /** Binds the value that the SET of ON CONFLICT DO UPDATE gives a field. */
  public Expression assignment(
      ExpressionNode value, ProposedRow proposed, Table table, Field field) {
    return Variables.unwrapped(assignment(value, proposed.scope("ON CONFLICT"), table, field));
  }

  private Expression assignment(ExpressionNode value, Scope scope, Table table, Field field) {
    Expression bound = written(binder(scope).withoutScores(value), table.typeOf(field));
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

  /**
   * Evaluates a constant in VALUES or USING TIMESTAMP, without coercing it. {@code queries}
   * evaluates one that has a subquery.
   */
  public @Nullable Object constant(
      ExpressionNode value, Type target, Function<Expression, @Nullable Object> queries) {
    if (value instanceof Atom atom && !context.calls().zone().affects(target)) {
      return context.valueOf(atom);
    }
    Expression bound = written(value, target);
    return Variables.hasSubquery(bound) ? queries.apply(bound) : Evaluator.constant(bound, budget);
  }

  /** Binds a value of VALUES or USING TIMESTAMP. */
  public Expression written(ExpressionNode value, Type target) {
    return context
        .limits()
        .alone(
            () ->
                value.within(
                    () -> written(binder(Scope.ofRows("A value", outermost)).bind(value), target)));
  }

  /** Prepares a value for being coerced to a column's type. */
  public Expression written(Expression value, Type target) {
    return context.calls().towards(target, value);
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

  private Scope rowsOf(Scan target, String clause) {
    return Scope.ofRows(clause, outermost.with(new Relation(target)));
  }
}
