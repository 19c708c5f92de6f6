package dev.halite.sql.operators;

import com.google.common.base.Suppliers;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.sql.optimizer.EagerAggregation;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Compute;
import dev.halite.sql.relational.PlanNode.DistinctOn;
import dev.halite.sql.relational.PlanNode.Filter;
import dev.halite.sql.relational.PlanNode.Grouping;
import dev.halite.sql.relational.PlanNode.Join;
import dev.halite.sql.relational.PlanNode.Limit;
import dev.halite.sql.relational.PlanNode.SetOperation;
import dev.halite.sql.relational.PlanNode.TableFunction;
import dev.halite.sql.relational.PlanNode.Unary;
import dev.halite.sql.relational.PlanNode.Values;
import dev.halite.sql.relational.PlanNode.Window;
import dev.halite.sql.relational.Variables;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Compiles the nodes of a query, or of one subquery, to steps.
 *
 * @param isUnderEarlyLimit whether a LIMIT above takes whichever rows come first
 * @param repeats whether the steps run again for each row of an outer query
 */
record StepCompiler(
    Registers registers, Execution execution, boolean isUnderEarlyLimit, boolean repeats) {
  /**
   * Compiles a node.
   *
   * @param needed the variables that are read above it
   * @param filters what the joins above it will drop
   */
  Step compile(PlanNode node, Set<Variable> needed, List<DynamicFilter> filters) {
    if (repeats && isSameAtEachRun(node, filters)) {
      return new SpoolStep(
          repeating(false).compile(node, needed, List.of()),
          layoutOf(needed, node),
          execution.memoryFor(node, "Narrow it with WHERE."),
          execution.budget());
    }
    execution.text().define(node);
    return execution
        .profile()
        .record(
            node,
            () -> {
              Step table =
                  new TableCompiler(this, registers, execution).compile(node, needed, filters);
              return table != null ? table : local(node, needed, filters);
            });
  }

  StepCompiler repeating(boolean again) {
    return new StepCompiler(registers, execution, isUnderEarlyLimit, again);
  }

  /** Compiles a step that is rarely needed only when it first is. EXPLAIN leaves it out. */
  Supplier<Step> later(Supplier<Step> compiler) {
    return Suppliers.memoize(() -> execution.profile().unlisted(compiler));
  }

  private static boolean isSameAtEachRun(PlanNode node, List<DynamicFilter> filters) {
    BitSet own = Variables.definedIn(node);
    return !(node instanceof Values)
        && Variables.freeIn(node).isEmpty()
        && filters.stream().noneMatch(filter -> own.get(filter.column().source()));
  }

  static Set<Variable> with(Set<Variable> needed, List<Expression> expressions) {
    Set<Variable> all = Variables.in(expressions);
    all.addAll(needed);
    return all;
  }

  /** Those of some variables that a node gives. */
  static List<Variable> within(Set<Variable> variables, PlanNode node) {
    BitSet sources = Variables.definedIn(node);
    return variables.stream().filter(variable -> sources.get(variable.source())).toList();
  }

  RowLayout layoutOf(Set<Variable> variables, PlanNode node) {
    return registers.layoutOf(within(variables, node));
  }

  private Step local(PlanNode node, Set<Variable> needed, List<DynamicFilter> filters) {
    if (node instanceof Join join) {
      return new JoinCompiler(this, registers, execution).compile(join, needed, filters);
    } else if (node instanceof Compute compute) {
      return compute(compute, needed, filters);
    } else if (node instanceof Grouping groups) {
      return grouping(groups, filters);
    } else if (node instanceof SetOperation operation) {
      return setOperation(operation, needed, filters);
    } else if (node instanceof Values values) {
      return values(values, needed);
    } else if (node instanceof TableFunction function) {
      return new TableFunctionStep(function, registers, execution);
    }
    PlanNode below = ((Unary) node).input();
    boolean early = isUnderEarlyLimit || (node instanceof Limit first && first.order().isEmpty());
    Step input =
        new StepCompiler(registers, execution, early, repeats)
            .compile(
                below,
                with(
                    needed,
                    node instanceof Limit limit
                        ? LimitStep.expressionsOf(limit)
                        : node.expressions()),
                node instanceof Filter ? filters : List.of());

    if (node instanceof Window window) {
      return new WindowStep(window, input, layoutOf(needed, below), registers, execution);
    } else if (node instanceof DistinctOn distinct) {
      return new DistinctOnStep(distinct, input, layoutOf(needed, below), registers, execution);
    } else if (node instanceof Limit limit) {
      return new LimitStep(limit, input, within(needed, below), registers, execution);
    }
    BooleanSupplier condition = registers.compileCondition(((Filter) node).condition());
    return sink -> input.run(() -> !condition.getAsBoolean() || sink.getAsBoolean());
  }

  private Step compute(Compute node, Set<Variable> needed, List<DynamicFilter> filters) {
    List<Variable> outputs = ownOf(node, needed);
    List<Expression> values = valuesOf(outputs, node.expressions());
    Step input =
        compile(
            node.input(),
            with(needed, values),
            DynamicFilter.through(filters, node.source(), node.expressions()));
    ValueReader[] readers = registers.compile(values);
    RowLayout layout = registers.layoutOf(outputs);
    return sink ->
        input.run(
            () -> {
              layout.restore(Registers.readAll(readers));
              return sink.getAsBoolean();
            });
  }

  private Step grouping(Grouping node, List<DynamicFilter> filters) {
    List<DynamicFilter> onKeys = DynamicFilter.through(filters, node.source(), node.keys());
    Supplier<Step> input = () -> compile(node.input(), Variables.in(node.expressions()), onKeys);
    EagerAggregation eager =
        onKeys.isEmpty()
            ? EagerAggregation.of(node, execution.sources(), execution.estimator())
            : null;
    Supplier<Step> fallback = later(input);
    GroupingStep step =
        new GroupingStep(
            node,
            eager == null ? input.get() : sink -> fallback.get().run(sink),
            registers,
            execution);
    if (eager != null) {
      step.prefer(
          eager,
          compile(eager.rows(), with(Set.of(eager.partial().state()), eager.keys()), List.of()));
    }
    return step;
  }

  private Step setOperation(SetOperation node, Set<Variable> needed, List<DynamicFilter> filters) {
    Variable termNumber = Variables.slot(node.source(), node.outputs().size(), Type.BIGINT);
    // Rows that are counted are told apart by all columns, also by those that nothing reads.
    boolean counts = !node.terms().stream().allMatch(SetOperation.Term::appends);
    List<Variable> outputs =
        node.outputs().stream().filter(output -> counts || needed.contains(output)).toList();
    List<SetOperationStep.Input> inputs = new ArrayList<>();
    for (SetOperation.Term term : node.terms()) {
      List<Expression> columns = valuesOf(outputs, term.columns());
      inputs.add(
          new SetOperationStep.Input(
              term,
              compile(
                  term.input(),
                  Variables.in(columns),
                  DynamicFilter.through(filters, node.source(), term.columns())),
              registers.compile(columns)));
    }
    return new SetOperationStep(
        inputs,
        registers.layoutOf(outputs),
        registers.of(termNumber),
        execution.memoryFor(node, "Narrow its queries, or use UNION ALL, IN or NOT EXISTS."),
        execution);
  }

  private Step values(Values node, Set<Variable> needed) {
    Variable number = node.ordinal();
    List<Variable> outputs =
        ownOf(node, needed).stream().filter(variable -> !variable.equals(number)).toList();
    List<ValueReader[]> rows =
        node.rows().stream().map(row -> registers.compile(valuesOf(outputs, row))).toList();
    RowLayout layout = registers.layoutOf(outputs);
    Register ordinal = registers.of(number);
    return sink -> {
      for (int row = 0; row < rows.size(); row++) {
        execution.countRow();
        layout.restore(Registers.readAll(rows.get(row)));
        ordinal.value = (long) row;
        if (!sink.getAsBoolean()) {
          return false;
        }
      }
      return true;
    };
  }

  private static List<Variable> ownOf(PlanNode.Source node, Set<Variable> variables) {
    return variables.stream().filter(variable -> variable.source() == node.source()).toList();
  }

  private static List<Expression> valuesOf(Collection<Variable> slots, List<Expression> values) {
    return slots.stream().map(slot -> values.get(Variables.positionOf(slot))).toList();
  }
}
