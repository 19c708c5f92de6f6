package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.errors.SqlState;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.TimePart;
import dev.halite.sql.binding.Scope.Outputs;
import dev.halite.sql.parsing.TypeNames;
import dev.halite.sql.session.SessionCalls;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.Atom;
import dev.halite.sql.tree.ExpressionNode.Case;
import dev.halite.sql.tree.ExpressionNode.Cast;
import dev.halite.sql.tree.ExpressionNode.ColumnReference;
import dev.halite.sql.tree.ExpressionNode.Exists;
import dev.halite.sql.tree.ExpressionNode.Extract;
import dev.halite.sql.tree.ExpressionNode.FunctionCall;
import dev.halite.sql.tree.ExpressionNode.IntervalConstant;
import dev.halite.sql.tree.ExpressionNode.MatchAgainst;
import dev.halite.sql.tree.ExpressionNode.Parenthesized;
import dev.halite.sql.tree.ExpressionNode.RowValue;
import dev.halite.sql.tree.ExpressionNode.ScalarQuery;
import dev.halite.sql.tree.ExpressionNode.SessionOperation;
import dev.halite.sql.tree.ExpressionNode.Signed;
import dev.halite.sql.tree.ExpressionNode.TypedConstant;
import dev.halite.sql.tree.ExpressionNode.WhenClause;
import dev.halite.sql.tree.ExpressionNode.WindowCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Binds what operators apply to: constants, columns, calls, subqueries, CASE and CAST. */
final class OperandBinder {
  private final Scope scope;
  private final StatementContext context;
  private final ExpressionBinder expressions;
  private final ColumnBinder columns;

  OperandBinder(Scope scope, StatementContext context, ExpressionBinder expressions) {
    this.scope = scope;
    this.context = context;
    this.expressions = expressions;
    this.columns = new ColumnBinder(scope, context);
  }

  Expression bind(ExpressionNode node) {
    if (node instanceof Atom atom) {
      return context.literal(atom, false);
    } else if (node instanceof Signed signed) {
      return context.literal((Atom) signed.operand(), signed.negative());
    } else if (node instanceof ColumnReference column) {
      return columns.bind(column);
    } else if (node instanceof Parenthesized parenthesized) {
      return expressions.bind(parenthesized.inner());
    } else if (node instanceof FunctionCall call) {
      return call(call);
    } else if (node instanceof TypedConstant typed) {
      Type type = TypeNames.ofValue(typed.type());
      return Conversions.literal(
          (Literal) context.calls().towards(type, bind(typed.value())), type);
    } else if (node instanceof Case choice) {
      return choice(choice);
    } else if (node instanceof Cast cast) {
      Expression value = expressions.bind(cast.value());
      Expression own = context.session().cast(value, cast.type(), sessionCalls());
      return own != null
          ? own
          : context.calls().cast(cast.operator(), value, TypeNames.ofValue(cast.type()));
    } else if (node instanceof SessionOperation operation) {
      return context
          .session()
          .apply(operation, expressions.bindAll(operation.operands()), sessionCalls());
    } else if (node instanceof Extract extract) {
      return new Functions(context.calls())
          .extract(TimePart.named(extract.part().value()), expressions.bind(extract.time()));
    } else if (node instanceof MatchAgainst match) {
      return new SearchBinder(scope, context, columns).match(match);
    } else if (node instanceof ExpressionNode.Highlight highlight) {
      return new SearchBinder(scope, context, columns).highlight(highlight, expressions);
    } else if (node instanceof WindowCall call) {
      return window(call);
    } else if (node instanceof ScalarQuery || node instanceof Exists) {
      return new SubqueryBinder(scope, context).bind(node);
    } else if (node instanceof RowValue) {
      throw RowComparisons.misplaced();
    } else if (node instanceof IntervalConstant interval) {
      return Intervals.valueOf(interval, context);
    }
    throw new IllegalArgumentException(node.text());
  }

  private Expression choice(Case node) {
    Expression operand = node.operand() == null ? null : expressions.bind(node.operand());
    List<Expression> conditions = new ArrayList<>();
    List<Expression> results = new ArrayList<>();
    for (WhenClause when : node.whens()) {
      conditions.add(
          operand == null
              ? expressions.condition(when.condition())
              : context
                  .calls()
                  .compare(
                      Operator.EQUAL, context.repeat(operand), expressions.bind(when.condition())));
      results.add(expressions.bind(when.result()));
    }
    results.add(
        node.otherwise() == null ? StatementContext.NULL : expressions.bind(node.otherwise()));
    return context.calls().choice(conditions, results);
  }

  private Expression call(FunctionCall node) {
    String name = node.name().toUpperCase(Locale.ROOT);
    if (AggregateFunctions.names().contains(name)) {
      return aggregate(name, node);
    }
    refuseModifier(node);
    if (name.equals("WRITETIME")) {
      return columns.writeTime(node.arguments());
    } else if (TableFunctions.has(name)) {
      return SetReturningCall.of(scope, name)
          .add(TableFunctions.bind(name, node.arguments(), expressions, context));
    } else if (WindowFunctionBinder.kindOf(name) != null) {
      throw INVALID_QUERY.error(
          "%s is a window function. Add OVER, as in %s(...) OVER (ORDER BY ...).", name, name);
    }
    List<Expression> arguments = expressions.bindAll(node.arguments());
    Literal clock = context.clock(name);
    if (clock != null) {
      Signatures.checkCount(name, arguments, 0, 0);
      return columns.clockUnlessMapped(clock, name);
    }
    Expression own = context.session().call(name, arguments, sessionCalls());
    return own != null ? own : new Functions(context.calls()).apply(name, arguments);
  }

  private SessionCalls sessionCalls() {
    return new BoundSessionCalls(scope, context);
  }

  static void refuseModifier(FunctionCall node) {
    if (node.modifier() != FunctionCall.Modifier.NONE
        || !node.order().isEmpty()
        || node.withinGroup() != null
        || node.filter() != null) {
      String name = node.name().toUpperCase(Locale.ROOT);
      throw INVALID_QUERY.error(
          "%s is not an aggregate, so it takes no *, ALL, DISTINCT, ORDER BY, WITHIN GROUP or"
              + " FILTER.%s",
          name, Suggestions.didYouMean(name, AggregateFunctions.names()));
    }
  }

  private Expression aggregate(String name, FunctionCall node) {
    Aggregates aggregates = scope.outputs() == null ? null : scope.outputs().aggregates();
    if (aggregates == null) {
      throw SqlState.GROUPING_ERROR.error(
          "%s cannot use the aggregate %s. Aggregates belong in the select list, HAVING or ORDER BY"
              + " of a query.",
          scope.clause(), name);
    }
    Aggregate aggregate =
        AggregateBinder.bind(
            name,
            node,
            new ExpressionBinder(Scope.ofRows("The argument of " + name, scope.names()), context),
            context);
    Expression result = aggregates.add(aggregate);
    return name.equals("ARRAY_AGG")
        ? context
            .calls()
            .cast(
                Operator.CAST,
                result,
                context.session().arrayOf(aggregate.expressions().get(0).type()))
        : result;
  }

  private Expression window(WindowCall node) {
    Outputs outputs = scope.outputs();
    if (outputs == null || outputs.windows() == null) {
      throw INVALID_QUERY.error(
          "%s cannot use a window function. Compute it in the select list of a subquery, and use"
              + " its result outside.",
          scope.clause());
    }
    Scope rows =
        Scope.ofRows("A window", scope.names())
            .with(new Outputs(outputs.aggregates(), null, null, name -> null));
    return outputs.windows().add(node, new ExpressionBinder(rows, context));
  }
}
