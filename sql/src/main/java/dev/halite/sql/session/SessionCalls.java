package dev.halite.sql.session;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Operator;
import java.util.List;

/** Builds the checked expressions of which a session's functions consist. */
public interface SessionCalls {
  /** A call of one of the engine's functions, named in upper case. */
  Expression function(String name, Expression... arguments);

  Expression arithmetic(Operator operator, Expression left, Expression right);

  Expression compare(Operator operator, Expression left, Expression right);

  Expression in(Expression value, List<Expression> list);

  /** A CASE, with one result more than it has conditions. */
  Expression choice(List<Expression> conditions, List<Expression> results);

  Expression cast(Expression value, Type type);

  /** Converts values to one type. */
  List<Expression> unified(List<Expression> values);

  /** Counts another use of an expression towards the statement's limit. */
  Expression repeat(Expression value);

  /** Gives a parameter this type, if it has none yet. */
  void expect(Expression value, Type type);

  /** Makes the select list give a row for each element of an array. */
  Element unnest(Expression array);

  /** An element, and its number from 1. */
  record Element(Expression value, Expression ordinal) {}
}
