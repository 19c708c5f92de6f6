package dev.halite.sql.reading;

import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Type;
import dev.halite.plan.backend.Partitions;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.execution.SelectRunner;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.select.Select;
import dev.halite.sql.tree.QueryStatement;
import java.time.Clock;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs queries on a table's partitions. */
public final class ReadRunner {
  private static final int ROWS_PER_PAGE = 10_000;

  private final SelectRunner runner;
  private final Clock clock;

  public ReadRunner(Partitions partitions, Clock clock) {
    this.runner = new SelectRunner(partitions);
    this.clock = clock;
  }

  /**
   * Returns one page of a SELECT, or its plan. {@code NOW()} keeps its value from page to page,
   * while expiry follows the clock.
   *
   * @param table null without a FROM
   */
  public StatementResult run(
      QueryStatement query, @Nullable Table table, StatementRequest request) {

    long now = clock.millis();
    long firstPageAt = SelectRunner.nowOf(request.cursor()).orElse(now);
    Binder binder = new Binder(request.params(), firstPageAt, Budget.of(request.deadline()));
    if (table == null) {
      StatementResult answer = binder.selectConstants(query.select());
      return !query.explain()
          ? answer
          : StatementResult.of(
              List.of(new StatementResult.Heading("PLAN", Type.VARCHAR)),
              List.of(List.of("Constants only: no table is read")));
    }
    Select select = binder.select(query.select(), table);
    return !query.explain()
        ? runner.run(select, request, now)
        : runner.explain(select, request, now, query.analyze());
  }

  /**
   * Passes every row of a query to a consumer, holding one page at a time. The request's limits and
   * scope apply. Standby copies are never read.
   */
  public StatementResult.Stats forEachRow(
      Select select, StatementRequest request, Consumer<List<@Nullable Object>> consumer) {
    StatementResult page = runner.run(select, pageOf(request, null), clock.millis());
    StatementResult.Stats first = page.stats();
    long rowsRead = first.rowsRead();
    page.rows().forEach(consumer);
    while (page.cursor() != null) {
      page = runner.run(select, pageOf(request, page.cursor()), clock.millis());
      rowsRead += page.stats().rowsRead();
      page.rows().forEach(consumer);
    }
    return new StatementResult.Stats(
        first.index(),
        first.partitionsRead(),
        first.partitionsTotal(),
        first.timePartitionsRead(),
        first.timePartitionsTotal(),
        rowsRead,
        first.reach());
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
