package dev.halite.sql.reading;

import dev.halite.config.limits.Budget;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.expressions.Expression;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.binding.TableResolver;
import dev.halite.sql.execution.SelectRunner;
import dev.halite.sql.paging.PageClock;
import dev.halite.sql.paging.PageCursor;
import dev.halite.sql.paging.ReadAhead;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.RowSources;
import dev.halite.sql.relational.TableFragment;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.select.Select;
import dev.halite.sql.tree.QueryStatement;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs queries: on the partitions alone if one table can answer, and else as a plan of steps. */
public final class ReadRunner {
  private static final int ROWS_PER_PAGE = 10_000;

  /** The share of the heap for rows that are kept for later pages. */
  private static final int HEAP_PER_READ_AHEAD = 8;

  private final SelectRunner runner;
  private final PlanRunner plans;
  private final Clock clock;

  public ReadRunner(Partitions partitions, Clock clock) {
    ReadAhead readAhead = new ReadAhead(Runtime.getRuntime().maxMemory() / HEAP_PER_READ_AHEAD);
    this.runner = new SelectRunner(partitions, readAhead);
    this.plans = new PlanRunner(partitions, readAhead);
    this.clock = clock;
  }

  /**
   * Returns one page of a query, or its plan. {@code NOW()} keeps its value from page to page,
   * while expiry follows the clock.
   */
  public StatementResult run(
      QueryStatement statement, TableResolver tables, StatementRequest request) {
    long started = clock.millis();
    long firstPageAt =
        request.cursor() == null ? started : PageCursor.decode(request.cursor()).now();
    Supplier<Binder> binders =
        () ->
            new Binder(
                request.params(),
                firstPageAt,
                request.database(),
                tables,
                Budget.of(request.deadline()));
    Binder binder = binders.get();
    BoundQuery query = binder.query(statement.query());
    Select select = selectOf(query, binder.sources());
    // Binding may have waited for the tables' sources, so expiry takes the clock anew.
    PageClock time = new PageClock(firstPageAt, clock.millis());
    if (statement.explain()) {
      return select != null
          ? runner.explain(select, request, time.now(), statement.analyze())
          : plans.explain(query, binder.sources(), request, time.now(), statement.analyze());
    }
    Supplier<StatementResult> page =
        () ->
            select != null
                ? runner.run(select, request, time)
                : plans.run(query, binder.sources(), request, time);
    if (!request.counts().isWanted()) {
      return page.get();
    }
    Binder counting = binders.get();
    BoundQuery counted = counting.counted(statement.query(), request.counts().facets());
    Select matches = selectOf(counted, counting.sources());
    return select != null && matches != null && matches.grouping() == null
        ? runner.run(select, matches, request, time)
        : plans.addCounts(page.get(), counted, counting.sources(), request, time.now());
  }

  private static @Nullable Select selectOf(BoundQuery query, RowSources sources) {
    return sources.hasSubqueries() ? null : TableFragment.selectOf(query);
  }

  /**
   * Passes every row of a query to a consumer, in no order. {@code restart} is called when the rows
   * so far must be dropped, before they come again.
   */
  public StatementResult.Stats forEachRow(
      BoundQuery query,
      RowSources sources,
      StatementRequest request,
      Runnable restart,
      Consumer<List<@Nullable Object>> consumer) {
    Select select = selectOf(query, sources);
    if (select != null) {
      return forEachRow(select, request, consumer);
    }
    StatementRequest exact = pageOf(request, null);
    boolean[] begun = {false};
    return PlanRunner.restarting(
        () -> {
          if (begun[0]) {
            restart.run();
          }
          begun[0] = true;
          return plans.forEachRow(query, sources, exact, clock.millis(), consumer);
        });
  }

  /**
   * Passes every row of a query to a consumer, holding one page at a time. The request's limits and
   * scope apply. Standby copies are never read.
   */
  public StatementResult.Stats forEachRow(
      Select select, StatementRequest request, Consumer<List<@Nullable Object>> consumer) {
    StatementResult page = runner.run(select, pageOf(request, null), PageClock.at(clock.millis()));
    StatementResult.Stats first = page.stats();
    long rowsRead = first.rowsRead();
    page.rows().forEach(consumer);
    while (page.cursor() != null) {
      page = runner.run(select, pageOf(request, page.cursor()), PageClock.at(clock.millis()));
      rowsRead += page.stats().rowsRead();
      page.rows().forEach(consumer);
    }
    return first.withRowsRead(rowsRead);
  }

  /** Evaluates an expression that reads no row, but has subqueries. */
  public @Nullable Object valueOf(Expression value, RowSources sources, StatementRequest request) {
    List<@Nullable Object> result = new ArrayList<>();
    forEachRow(
        BoundQuery.of(PlanNode.Values.ONE_ROW, List.of(value)),
        sources,
        request,
        result::clear,
        result::addAll);
    return result.get(0);
  }

  private static StatementRequest pageOf(StatementRequest request, @Nullable String cursor) {
    return new StatementRequest(
        request.sql(),
        request.params(),
        request.database(),
        /* fresh= */ false,
        request.ack(),
        request.requestId(),
        ROWS_PER_PAGE,
        cursor,
        request.scope(),
        /* allowStale= */ false,
        request.deadline(),
        request.maxBytes(),
        request.permissions());
  }
}
