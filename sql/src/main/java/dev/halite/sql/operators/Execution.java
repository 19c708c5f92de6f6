package dev.halite.sql.operators;

import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Budget;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Subquery;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.Inputs;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.plan.partition.SliceSize;
import dev.halite.sql.execution.SelectStream;
import dev.halite.sql.optimizer.Estimator;
import dev.halite.sql.optimizer.Optimizer;
import dev.halite.sql.planning.Plan;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Grouping;
import dev.halite.sql.relational.PlanNode.Limit;
import dev.halite.sql.relational.RowSources;
import dev.halite.sql.relational.SubqueryPlan;
import dev.halite.sql.relational.Variables;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.select.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One run of a query with several steps. It throws {@link ConsistentReader.CutExpiredException} if
 * it has to start again. For one thread.
 */
public final class Execution implements AutoCloseable {
  /**
   * What a step charges the budget for each row, so that the deadline is checked every few
   * thousand.
   */
  static final long ROW_STEPS = 64;

  private final Partitions partitions;
  private final RowSources sources;
  private final MemoryAccount account;
  private final StatementRequest request;
  private final long now;
  private final Budget budget;
  private final QueryMemory memory;
  private final Estimator estimator;
  private final Optimizer optimizer;
  private final PlanText text;
  private final Profile profile;
  private final Map<Integer, SubqueryRunner> subqueries = new HashMap<>();
  private final List<TableReads> reads = new ArrayList<>();
  private long rowsGiven;

  /**
   * A compiled query, without its ORDER BY, LIMIT and OFFSET.
   *
   * @param query as it was optimized
   * @param inputs gives the current row to the query's columns and sort keys
   * @param rows calls a sink for each row, until that returns false
   */
  public record Compiled(BoundQuery query, Inputs inputs, Consumer<BooleanSupplier> rows) {}

  /** {@code now} decides what has expired. Only a {@code profiled} execution can be explained. */
  public Execution(
      Partitions partitions,
      RowSources sources,
      StatementRequest request,
      long now,
      boolean profiled) {
    this.partitions = partitions;
    this.sources = sources;
    this.account = request.deadline().memory().child();
    this.request = request.with(account);
    this.now = now;
    this.budget = Budget.of(this.request.deadline());
    this.memory = new QueryMemory(new MemoryReservation(request.maxBytes(), account));
    this.estimator = new Estimator(sources, this::countRows);
    this.optimizer = new Optimizer(sources, estimator);
    this.text = new PlanText(sources);
    this.profile = new Profile(profiled, text);
  }

  /** The inputs also give the variables of {@code tieBreaks}. */
  public Compiled compile(BoundQuery written, List<SortKey> tieBreaks) {
    BoundQuery query = optimizer.optimize(written);
    Registers registers = new Registers(this);
    List<Expression> read =
        Stream.concat(query.expressions().stream(), SortKey.expressionsOf(query.order()).stream())
            .toList();
    Step rows =
        new StepCompiler(registers, this, /* isUnderEarlyLimit= */ false, /* repeats= */ false)
            .compile(
                query.rows(),
                StepCompiler.with(Variables.in(read), SortKey.expressionsOf(tieBreaks)),
                List.of());
    registers.compile(read.stream().filter(Variables::hasSubquery).toList());
    return new Compiled(query, registers, rows::run);
  }

  /** The request, with the memory that {@link #close} releases. */
  public StatementRequest request() {
    return request;
  }

  public PlanText text() {
    return text;
  }

  /** The steps and then the subqueries, with their rows and times if they have run. */
  public List<String> explain(int depth) {
    return profile.lines(depth);
  }

  public StatementResult.Stats stats() {
    return TableReads.total(reads);
  }

  public List<StatementResult.Warning> warnings() {
    return TableReads.warningsOf(reads);
  }

  /** The rows that the steps and the partitions have gone through. */
  public long cost() {
    return rowsGiven + stats().rowsRead();
  }

  @Override
  public void close() {
    account.release();
  }

  RowSources sources() {
    return sources;
  }

  Budget budget() {
    return budget;
  }

  Estimator estimator() {
    return estimator;
  }

  Profile profile() {
    return profile;
  }

  /** Counts a row that a step gives, and throws TIMEOUT once the deadline has passed. */
  void countRow() {
    rowsGiven++;
    budget.spend(ROW_STEPS);
  }

  QueryMemory.Share memoryFor(PlanNode node, String remedy) {
    return memory.newShare(() -> text.of(node), remedy);
  }

  TableReads newReads() {
    TableReads added = new TableReads();
    reads.add(added);
    return added;
  }

  SelectStream open(Select select, SelectStream.Demand demand) {
    return new SelectStream(partitions, select, demand, request, now);
  }

  /** Plans a query for EXPLAIN. */
  Plan plan(Select select, SelectStream.Demand demand) {
    return demand.plan(select, StatementRequest.Scope.GLOBAL, now, budget);
  }

  SubqueryRunner subquery(Subquery call) {
    SubqueryRunner runner = subqueries.get(call.id());
    if (runner == null) {
      runner = compileSubquery(call);
      subqueries.put(call.id(), runner);
    }
    return runner;
  }

  private SubqueryRunner compileSubquery(Subquery call) {
    SubqueryPlan plan = sources.planOf(call);
    // EXISTS needs one row, and a scalar subquery a second to prove that it has too many.
    BoundQuery query =
        optimizer.optimize(
            BoundQuery.of(
                plan.kind() == SubqueryPlan.Kind.ANY
                        || plan.rows() instanceof Grouping
                        || plan.rows() instanceof Limit
                    ? plan.rows()
                    : new Limit(
                        plan.rows(), List.of(), plan.kind() == SubqueryPlan.Kind.EXISTS ? 1 : 2, 0),
                plan.columns()));
    List<Variable> parameters = new ArrayList<>();
    plan.parametersOf(call)
        .forEach(
            value -> parameters.add(Variables.slot(call.id(), parameters.size(), value.type())));
    String name = text.define(call);
    Registers registers = new Registers(this);
    Step rows =
        profile.recordApart(
            name
                + (parameters.isEmpty()
                    ? ", once"
                    : ", once for each value that it takes from outside"),
            () ->
                new StepCompiler(
                        registers,
                        this,
                        /* isUnderEarlyLimit= */ false,
                        /* repeats= */ !parameters.isEmpty())
                    .compile(query.rows(), Variables.in(query.expressions()), List.of()));
    return new SubqueryRunner(
        plan,
        rows,
        registers.layoutOf(parameters),
        registers.compile(query.expressions()),
        memory.newShare(() -> name, "Narrow it, or write NOT IN as NOT EXISTS."),
        budget);
  }

  /** A stale read must not wait for an owner, so it goes without sizes. */
  private long countRows(Table table) {
    return request.allowStale()
        ? 1
        : partitions.sizes(table, null, request.deadline()).stream()
            .flatMap(partition -> partition.slices().stream())
            .mapToLong(SliceSize::rows)
            .sum();
  }
}
