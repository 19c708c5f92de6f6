package dev.halite.sql.operators;

import static java.util.Objects.requireNonNull;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Grouping;
import dev.halite.sql.relational.PlanNode.Limit;
import dev.halite.sql.relational.PlanNode.PartialGrouping;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.relational.TableFragment;
import dev.halite.sql.relational.TieBreaks;
import dev.halite.sql.relational.Variables;
import dev.halite.sql.requests.StatementRequest;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiles the parts of a plan that the partitions of one table can answer. */
record TableCompiler(StepCompiler steps, Registers registers, Execution execution) {
  /** Null if the node is no such part. */
  @Nullable Step compile(PlanNode node, Set<Variable> needed, List<DynamicFilter> filters) {
    if (node instanceof PartialGrouping partial) {
      return partialGroups(partial, filters);
    }
    Limit limit = node instanceof Limit first ? first : null;
    TableFragment query = TableFragment.of(limit == null ? node : limit.input());
    if (query == null
        || (limit != null
            && (query.grouping() != null
                || !TableFragment.canCompute(limit.expressions(), query.scan())))) {
      return null;
    }
    Grouping groups = query.grouping();
    TableStep direct =
        groups == null
            ? rows(query, limit, needed, limit == null ? filters : List.of())
            : new TableStep(
                query,
                BoundQuery.of(node, List.of()),
                loading(registers.layoutOf(groups.outputs())),
                DynamicFilter.through(filters, groups.source(), groups.keys()),
                steps);
    return direct.isCorrelated() && execution.request().scope() == StatementRequest.Scope.GLOBAL
        ? adaptive(
            direct,
            query,
            limit,
            StepCompiler.with(
                needed, limit == null ? node.expressions() : LimitStep.expressionsOf(limit)))
        : direct;
  }

  private TableStep rows(
      TableFragment query,
      @Nullable Limit limit,
      Set<Variable> needed,
      List<DynamicFilter> filters) {
    List<Variable> columns =
        needed.stream().filter(variable -> variable.source() == query.scan().source()).toList();
    BoundQuery all = BoundQuery.of(query.scan(), List.copyOf(columns));
    List<SortKey> order =
        limit == null
            ? List.of()
            : limit.order().stream()
                .filter(key -> Variables.reads(key.expression(), query.scan().source()))
                .toList();
    if (order.isEmpty() && limit != null && !limit.order().isEmpty()) {
      order = TieBreaks.of(query.scan());
    }
    return new TableStep(
        query,
        limit == null
            ? all
            : new BoundQuery(all.rows(), all.columns(), order, true, limit.limit(), limit.offset()),
        loading(registers.layoutOf(columns)),
        filters,
        steps);
  }

  private TableStep.Reading loading(RowLayout layout) {
    return (stream, sink) ->
        stream.forEachRow(
            row -> {
              execution.countRow();
              layout.load(row);
              return sink.getAsBoolean();
            });
  }

  private Step partialGroups(PartialGrouping partial, List<DynamicFilter> filters) {
    int width = partial.keys().size();
    RowLayout keys = registers.layoutOf(partial.whole().outputs().subList(0, width));
    Register state = registers.of(partial.state());
    TableStep.Reading reading =
        (stream, sink) ->
            stream.forEachPartialGroup(
                row -> {
                  execution.countRow();
                  keys.load(row);
                  state.value = row.subList(width, row.size());
                  return sink.getAsBoolean();
                });
    return new TableStep(
        requireNonNull(TableFragment.of(partial.whole())),
        BoundQuery.of(partial, List.of()),
        reading,
        DynamicFilter.through(filters, partial.source(), partial.keys()),
        steps);
  }

  private Step adaptive(
      TableStep direct, TableFragment query, @Nullable Limit limit, Set<Variable> needed) {
    Scan scan = query.scan();
    BitSet outer = Variables.sourcesOf(query.where());
    outer.clear(scan.source());
    List<Expression> fixed = new ArrayList<>();
    List<Expression> varying = new ArrayList<>();
    Expressions.conjuncts(query.where())
        .forEach(term -> (Variables.reads(term, outer) ? varying : fixed).add(term));
    JoinCondition condition = JoinCondition.of(varying, Variables.definedIn(scan), outer);
    Set<Variable> read = StepCompiler.with(needed, varying);
    JoinTable table =
        new JoinTable(
            condition,
            steps.layoutOf(read, scan),
            registers,
            execution.memoryFor(scan, "Add an index for the subquery's condition."));
    HeldTable held =
        new HeldTable(
            rows(new TableFragment(scan, Expressions.and(fixed), null), null, read, List.of()),
            table,
            execution.budget());
    Step local =
        query.grouping() != null
            ? new GroupingStep(query.grouping(), held, registers, execution)
            : limit != null
                ? new LimitStep(
                    limit, held, StepCompiler.within(needed, scan), registers, execution)
                : held;
    boolean findsRows =
        condition.isHashed()
            || (condition.isBounded() && (limit == null || limit.order().isEmpty()));
    return new AdaptiveStep(
        direct, held, local, findsRows, () -> execution.estimator().sizeOf(scan));
  }
}
