package dev.halite.sql.operators;

import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Input;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Subquery;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.Inputs;
import dev.halite.plan.expressions.ValueReader;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The variables of a query or of one subquery, and the expressions over them. */
final class Registers implements Inputs {
  private final Execution execution;
  private final Map<Variable, Register> registers = new HashMap<>();

  Registers(Execution execution) {
    this.execution = execution;
  }

  Register of(Variable variable) {
    return registers.computeIfAbsent(variable, Register::new);
  }

  RowLayout layoutOf(Collection<Variable> variables) {
    return new RowLayout(variables.stream().map(this::of).toList());
  }

  @Override
  public ValueReader readerOf(Input input) {
    return input instanceof Subquery call
        ? execution.subquery(call).readerOf(call, this)
        : of((Variable) input);
  }

  /** A reader whose result is not claimed, so a step that keeps it must account for it. */
  ValueReader compile(Expression expression) {
    if (expression instanceof Variable variable) {
      return of(variable);
    } else if (expression instanceof Literal literal) {
      return literal::value;
    }
    Budget budget = execution.budget();
    ValueReader reader = Evaluator.compile(expression, this, budget);
    return () -> {
      long before = budget.held();
      Object value = reader.read();
      budget.releaseTo(before);
      return value;
    };
  }

  ValueReader[] compile(List<? extends Expression> expressions) {
    return expressions.stream().map(this::compile).toArray(ValueReader[]::new);
  }

  BooleanSupplier compileCondition(Expression condition) {
    ValueReader reader = compile(condition);
    return condition.equals(Expression.TRUE)
        ? () -> true
        : () -> Boolean.TRUE.equals(reader.read());
  }

  static @Nullable Object[] readAll(ValueReader[] readers) {
    @Nullable Object[] values = new Object[readers.length];
    for (int i = 0; i < readers.length; i++) {
      values[i] = readers[i].read();
    }
    return values;
  }
}
