package dev.halite.sql.relational;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.select.Select;
import dev.halite.sql.tree.Query.SetOperator;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An operator that gives rows, in no order. A row has the variables of the node's own source and of
 * all its inputs, except that {@link Grouping} and {@link SetOperation} hide their inputs'. A
 * variable of any other source is constant while the node runs: it belongs to an enclosing query,
 * or to the left side of a lateral join.
 */
public sealed interface PlanNode {

  default List<PlanNode> inputs() {
    return List.of();
  }

  /** What the node itself evaluates. */
  List<Expression> expressions();

  /** A node that brings variables of its own. */
  sealed interface Source extends PlanNode {
    int source();
  }

  /** A node with one input. */
  sealed interface Unary extends PlanNode {
    PlanNode input();

    Unary over(PlanNode newInput);

    @Override
    default List<PlanNode> inputs() {
      return List.of(input());
    }
  }

  /**
   * A stored table.
   *
   * @param name what the query calls it
   */
  record Scan(
      int source,
      String name,
      Table table,
      boolean cells,
      Select.@Nullable Forced forced,
      @Nullable Long asOf)
      implements Source {
    @Override
    public List<Expression> expressions() {
      return List.of();
    }

    public Variable variable(Field field) {
      return new Variable(source, Reference.to(field, table));
    }

    /** Whether no two rows agree in all of these expressions. */
    public boolean isUniqueIn(Collection<? extends Expression> values) {
      return !cells && table.key().fields().stream().map(this::variable).allMatch(values::contains);
    }
  }

  /** Listed rows. Their columns are followed by the row's number. */
  record Values(int source, List<List<Expression>> rows) implements Source {
    /** What a SELECT without FROM reads. */
    public static final Values ONE_ROW = new Values(0, List.of(List.of()));

    public Variable ordinal() {
      return Variables.slot(source, rows.get(0).size(), Type.BIGINT);
    }

    @Override
    public List<Expression> expressions() {
      return rows.stream().flatMap(List::stream).toList();
    }
  }

  /** The rows of a function: a value, and its number from 1. */
  record TableFunction(int source, TableFunction.Kind kind, List<Expression> arguments, Type type)
      implements Source {
    /**
     * GENERATE_SERIES takes a start, an end, and the next value as an expression over the current
     * one. UNNEST takes a JSON array.
     */
    public enum Kind {
      GENERATE_SERIES,
      UNNEST
    }

    @Override
    public List<Expression> expressions() {
      return arguments;
    }

    public Variable value() {
      return Variables.slot(source, 0, type);
    }

    public Variable ordinal() {
      return Variables.slot(source, 1, Type.BIGINT);
    }
  }

  /** The rows for which a condition is true. */
  record Filter(PlanNode input, Expression condition) implements Unary {
    /** Adds conditions after those that the input already checks. */
    public static PlanNode of(PlanNode input, List<Expression> conditions) {
      Expression condition = Expressions.and(conditions);
      if (condition.equals(Expression.TRUE)) {
        return input;
      }
      return input instanceof Filter first
          ? new Filter(first.input, Expressions.and(List.of(first.condition, condition)))
          : new Filter(input, condition);
    }

    @Override
    public Filter over(PlanNode newInput) {
      return new Filter(newInput, condition);
    }

    @Override
    public List<Expression> expressions() {
      return List.of(condition);
    }
  }

  /** Adds a variable for each value. */
  record Compute(int source, PlanNode input, List<Expression> expressions)
      implements Source, Unary {
    @Override
    public Compute over(PlanNode newInput) {
      return new Compute(source, newInput, expressions);
    }
  }

  /** A join. It is lateral if the right side reads variables of the left. */
  record Join(Join.Kind kind, PlanNode left, PlanNode right, Expression condition)
      implements PlanNode {
    /** SEMI keeps each left row that has a match, and ANTI each that has none. */
    public enum Kind {
      INNER,
      LEFT,
      FULL,
      SEMI,
      ANTI
    }

    @Override
    public List<PlanNode> inputs() {
      return List.of(left, right);
    }

    @Override
    public List<Expression> expressions() {
      return List.of(condition);
    }

    public Join over(PlanNode newLeft, PlanNode newRight) {
      return new Join(kind, newLeft, newRight, condition);
    }

    public boolean isLateral() {
      return Variables.freeIn(right).intersects(Variables.definedIn(left));
    }
  }

  /** A row for each group: its keys, then its aggregates. Without keys there is always one. */
  record Grouping(int source, PlanNode input, List<Expression> keys, List<Aggregate> aggregates)
      implements Source, Unary {
    @Override
    public Grouping over(PlanNode newInput) {
      return new Grouping(source, newInput, keys, aggregates);
    }

    @Override
    public List<Expression> expressions() {
      List<Expression> expressions = new ArrayList<>(keys);
      aggregates.forEach(aggregate -> expressions.addAll(aggregate.expressions()));
      return expressions;
    }

    /** The variables of the keys, then those of the aggregates. */
    public List<Variable> outputs() {
      List<Variable> outputs = new ArrayList<>();
      keys.forEach(key -> outputs.add(Variables.slot(source, outputs.size(), key.type())));
      aggregates.forEach(each -> outputs.add(Variables.slot(source, outputs.size(), each.type())));
      return outputs;
    }
  }

  /**
   * The groups of a table as its partitions send them: the keys, then one variable for the
   * aggregates' unmerged state.
   */
  record PartialGrouping(
      int source, PlanNode input, List<Expression> keys, List<Aggregate> aggregates)
      implements Source, Unary {
    @Override
    public PartialGrouping over(PlanNode newInput) {
      return new PartialGrouping(source, newInput, keys, aggregates);
    }

    @Override
    public List<Expression> expressions() {
      return whole().expressions();
    }

    public Grouping whole() {
      return new Grouping(source, input, keys, aggregates);
    }

    public Variable state() {
      return Variables.slot(source, keys.size(), Type.UNKNOWN);
    }
  }

  /**
   * Adds a variable for each function over one window.
   *
   * @param peerOrder the order of rows that tie in {@code order}
   */
  record Window(
      int source,
      PlanNode input,
      List<Expression> partitionBy,
      List<SortKey> order,
      List<SortKey> peerOrder,
      List<WindowFunction> functions)
      implements Source, Unary {
    @Override
    public Window over(PlanNode newInput) {
      return new Window(source, newInput, partitionBy, order, peerOrder, functions);
    }

    @Override
    public List<Expression> expressions() {
      List<Expression> expressions = new ArrayList<>(partitionBy);
      expressions.addAll(SortKey.expressionsOf(order));
      expressions.addAll(SortKey.expressionsOf(peerOrder));
      functions.forEach(function -> expressions.addAll(function.expressions()));
      return expressions;
    }
  }

  /** The first row, in an order, for each value of the keys. */
  record DistinctOn(PlanNode input, List<Expression> keys, List<SortKey> order) implements Unary {
    @Override
    public DistinctOn over(PlanNode newInput) {
      return new DistinctOn(newInput, keys, order);
    }

    @Override
    public List<Expression> expressions() {
      return Stream.concat(keys.stream(), SortKey.expressionsOf(order).stream()).toList();
    }
  }

  /** At most {@code limit} rows, after skipping some, counted in an order that may be empty. */
  record Limit(PlanNode input, List<SortKey> order, long limit, long offset) implements Unary {
    public static final long ALL = Long.MAX_VALUE;

    @Override
    public Limit over(PlanNode newInput) {
      return new Limit(newInput, order, limit, offset);
    }

    @Override
    public List<Expression> expressions() {
      return SortKey.expressionsOf(order);
    }
  }

  /**
   * Queries that are combined from left to right. The first counts as a UNION ALL with nothing. The
   * columns are followed by the number of the term that gave the row.
   */
  record SetOperation(int source, List<Term> terms, List<Variable> outputs) implements Source {
    public SetOperation over(List<Term> newTerms) {
      return new SetOperation(source, newTerms, outputs);
    }

    /** A query with the operator before it. */
    public record Term(
        SetOperator operator, boolean all, PlanNode input, List<Expression> columns) {
      public Term over(PlanNode newInput) {
        return new Term(operator, all, newInput, columns);
      }

      /** Whether the term's rows are simply added. */
      public boolean appends() {
        return all && operator == SetOperator.UNION;
      }
    }

    @Override
    public List<PlanNode> inputs() {
      return terms.stream().map(Term::input).toList();
    }

    @Override
    public List<Expression> expressions() {
      return terms.stream().flatMap(term -> term.columns().stream()).toList();
    }
  }
}
