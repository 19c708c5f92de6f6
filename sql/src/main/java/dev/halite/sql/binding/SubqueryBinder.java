package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Subquery;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.sql.binding.NameScope.Correlation;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.SubqueryPlan;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.Exists;
import dev.halite.sql.tree.ExpressionNode.Quantified;
import dev.halite.sql.tree.ExpressionNode.ScalarQuery;
import dev.halite.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Binds the subqueries of expressions. */
record SubqueryBinder(Scope scope, StatementContext context) {
  /**
   * Binds a value or an EXISTS. One that a SELECT repeats, as in GROUP BY, is the same expression.
   */
  Expression bind(ExpressionNode node) {
    Map<String, Expression> known = context.subqueriesIn(scope.names());
    Expression bound = scope.subqueries() ? known.get(node.text()) : null;
    if (bound != null) {
      return context.repeat(bound);
    }
    bound =
        node instanceof Exists exists
            ? exists(exists.query())
            : scalar(((ScalarQuery) node).query());
    // Each ? has a value of its own.
    if (node.text().indexOf('?') < 0) {
      known.put(node.text(), bound);
    }
    return bound;
  }

  private Expression scalar(Query node) {
    Correlation correlation = newCorrelation();
    BoundQuery query = bind(node, correlation, 1);
    return call(
        new SubqueryPlan(
            SubqueryPlan.Kind.SCALAR, Operator.EQUAL, query.limitedRows(), query.expressions()),
        List.of(),
        correlation);
  }

  private Expression exists(Query node) {
    Correlation correlation = newCorrelation();
    BoundQuery query = bind(node, correlation);
    PlanNode rows = query.limit() > 0 && query.offset() == 0 ? query.rows() : query.limitedRows();
    return call(
        new SubqueryPlan(SubqueryPlan.Kind.EXISTS, Operator.EQUAL, rows, List.of()),
        List.of(),
        correlation);
  }

  /** Binds IN, ANY or ALL, with one operand or the values of a row. */
  Expression quantified(Quantified node, List<Expression> written) {
    Operator comparison = node.all() ? opposite(node.operator()) : node.operator();
    if (written.size() > 1 && comparison != Operator.EQUAL) {
      throw INVALID_QUERY.error(
          "A row of values is compared with a subquery only by IN or NOT IN. Use EXISTS.");
    }
    Correlation correlation = newCorrelation();
    BoundQuery query = bind(node.query(), correlation, written.size());
    List<Expression> operands = new ArrayList<>();
    List<Expression> columns = new ArrayList<>();
    for (Expression column : query.expressions()) {
      List<Expression> pair = Conversions.comparable(List.of(written.get(operands.size()), column));
      operands.add(pair.get(0));
      columns.add(pair.get(1));
    }
    Expression any =
        call(
            new SubqueryPlan(SubqueryPlan.Kind.ANY, comparison, query.limitedRows(), columns),
            operands,
            correlation);
    return node.all() ? Expressions.not(any) : any;
  }

  private static Operator opposite(Operator comparison) {
    return switch (comparison) {
      case EQUAL -> Operator.NOT_EQUAL;
      case NOT_EQUAL -> Operator.EQUAL;
      case LESS -> Operator.GREATER_OR_EQUAL;
      case LESS_OR_EQUAL -> Operator.GREATER;
      case GREATER -> Operator.LESS_OR_EQUAL;
      default -> Operator.LESS;
    };
  }

  private Correlation newCorrelation() {
    if (!scope.subqueries()) {
      throw INVALID_QUERY.error(
          "%s cannot use a subquery. Run that query first, and give its result as a value.",
          scope.clause());
    }
    return new Correlation(context.newSource(), new ArrayList<>());
  }

  private BoundQuery bind(Query node, Correlation correlation) {
    return new QueryBinder(context)
        .bind(
            node,
            scope
                .names()
                .with(new NameScope(Namespace.EMPTY, scope.names().columns(), correlation)));
  }

  private BoundQuery bind(Query node, Correlation correlation, int columns) {
    BoundQuery query = bind(node, correlation);
    if (query.columns().size() != columns) {
      throw node.locate(
          INVALID_QUERY.error(
              "The subquery has %d column%s, and must have %d here. Change its select list.",
              query.columns().size(), query.columns().size() == 1 ? "" : "s", columns));
    }
    return query;
  }

  private Expression call(SubqueryPlan plan, List<Expression> operands, Correlation correlation) {
    context.sources().add(correlation.subquery(), plan);
    return new Subquery(
        correlation.subquery(),
        Stream.concat(operands.stream(), correlation.values().stream()).toList(),
        plan.kind() == SubqueryPlan.Kind.SCALAR ? plan.columns().get(0).type() : Type.BOOLEAN);
  }
}
