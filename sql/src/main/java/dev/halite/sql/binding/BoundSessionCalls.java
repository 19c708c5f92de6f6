package dev.halite.sql.binding;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Operator;
import dev.halite.sql.relational.PlanNode.TableFunction;
import dev.halite.sql.session.SessionCalls;
import java.util.List;
import java.util.stream.Stream;

/** The binder's calls, as a session sees them in one clause. */
record BoundSessionCalls(Scope scope, StatementContext context) implements SessionCalls {
  @Override
  public Expression function(String name, Expression... arguments) {
    return new Functions(context.calls()).apply(name, List.of(arguments));
  }

  @Override
  public Expression arithmetic(Operator operator, Expression left, Expression right) {
    return context.calls().arithmetic(operator, left, right);
  }

  @Override
  public Expression compare(Operator operator, Expression left, Expression right) {
    return context.calls().compare(operator, left, right);
  }

  @Override
  public Expression in(Expression value, List<Expression> list) {
    return context.calls().in(Stream.concat(Stream.of(value), list.stream()).toList());
  }

  @Override
  public Expression choice(List<Expression> conditions, List<Expression> results) {
    return context.calls().choice(conditions, results);
  }

  @Override
  public Expression cast(Expression value, Type type) {
    return context.calls().cast(Operator.CAST, value, type);
  }

  @Override
  public List<Expression> unified(List<Expression> values) {
    return Conversions.unified(context.calls().alike(values));
  }

  @Override
  public Expression repeat(Expression value) {
    return context.repeat(value);
  }

  @Override
  public void expect(Expression value, Type type) {
    context.calls().parameters().expect(value, type);
  }

  @Override
  public Element unnest(Expression array) {
    TableFunction function = TableFunctions.unnest("UNNEST", array, context);
    return new Element(SetReturningCall.of(scope, "UNNEST").add(function), function.ordinal());
  }
}
