package dev.halite.sql.reading;

import dev.halite.config.limits.Budget;
import dev.halite.config.values.ValueHash;
import dev.halite.config.values.Values;
import dev.halite.plan.backend.ConsistentReader.CutExpiredException;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.partition.ConsistentCut;
import dev.halite.plan.partition.FacetTable;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.sql.execution.CountedPage;
import dev.halite.sql.operators.Execution;
import dev.halite.sql.operators.PlanText;
import dev.halite.sql.paging.PageClock;
import dev.halite.sql.paging.PageCursor;
import dev.halite.sql.paging.PageExtent;
import dev.halite.sql.paging.ReadAhead;
import dev.halite.sql.paging.ResultRows;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.relational.PlanNode.Limit;
import dev.halite.sql.relational.RowSources;
import dev.halite.sql.relational.TieBreaks;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.select.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs and explains queries that take more steps than one table's partitions can. Their rows are
 * ordered by ORDER BY, then by {@link TieBreaks} and all columns, and then by their number among
 * equal rows. That order is total, so any node can go on from a cursor.
 */
final class PlanRunner {
  private final Partitions partitions;
  private final ReadAhead readAhead;

  PlanRunner(Partitions partitions, ReadAhead readAhead) {
    this.partitions = partitions;
    this.readAhead = readAhead;
  }

  StatementResult run(
      BoundQuery written, RowSources sources, StatementRequest request, PageClock time) {
    BoundQuery query = withEarlyLimit(written);
    PageCursor cursor = request.cursor() == null ? null : PageCursor.decode(request.cursor());
    long tables =
        ValueHash.of(sources.scans().stream().map(scan -> scan.table().lineageId()).toList());
    List<SortKey> order = SortedRun.orderOf(query);
    long returned = cursor == null ? 0 : cursor.returned();
    if (cursor != null) {
      cursor.checkFor(request, tables, "one of its tables");
    }
    PageExtent extent =
        PageExtent.of(
            request,
            cursor == null ? null : cursor.positionIn(order),
            returned,
            query.limit(),
            query.offset());
    List<StatementResult.Heading> headings = Select.headingsOf(query.columns());
    if (extent.allowed() <= 0) {
      return StatementResult.of(headings, List.of());
    }
    ReadAhead.Reader kept = readAhead.open(request, cursor, headings);
    SortedRun run =
        new SortedRun(
            query,
            extent.remaining(),
            () -> new Execution(partitions, sources, request, time.now(), false));
    ResultRows answer = extent.skipping(kept.rows(order, extent, run));
    List<ResultRows.Row> rows =
        extent.take(answer, new MemoryReservation(request.maxBytes(), request.deadline().memory()));
    ResultRows.Row following =
        rows.isEmpty() || rows.size() == extent.allowed() ? null : answer.next();
    String next =
        following == null
            ? null
            : new PageCursor(
                    time.firstPageAt(),
                    PageCursor.hashOf(request),
                    tables,
                    PageCursor.TABLE,
                    PageCursor.shapeOf(order),
                    returned + rows.size(),
                    PageCursor.textsOf(
                        distinguishing(rows.get(rows.size() - 1).position(), following.position())),
                    ConsistentCut.START,
                    kept.token())
                .encode();
    List<List<@Nullable Object>> columns = new ArrayList<>(rows.size());
    rows.forEach(
        row ->
            columns.add(
                row.values().subList(order.size() - 1 - headings.size(), order.size() - 1)));
    return new StatementResult(headings, columns, next, null, run.warnings(), run.stats());
  }

  /** Adds to a page the counts of a query's rows, whose columns are the request's facets. */
  StatementResult addCounts(
      StatementResult page,
      BoundQuery counted,
      RowSources sources,
      StatementRequest request,
      long now) {
    return restarting(
        () -> {
          try (Execution execution = new Execution(partitions, sources, request, now, false)) {
            List<Expression> facets = counted.expressions();
            FacetTable table =
                new FacetTable(
                    facets.size(),
                    new MemoryReservation(request.maxBytes(), request.deadline().memory()));
            table.addToTotal(
                forEachRow(
                    execution.compile(counted, List.of()),
                    execution,
                    row -> {
                      for (int facet = 0; facet < row.size(); facet++) {
                        table.add(facet, row.get(facet), 1);
                      }
                    }));
            return CountedPage.of(
                page, request.counts(), facets, table, execution.warnings(), execution.stats());
          }
        });
  }

  StatementResult explain(
      BoundQuery written, RowSources sources, StatementRequest request, long now, boolean analyze) {
    return restarting(
        () -> {
          try (Execution execution = new Execution(partitions, sources, request, now, true)) {
            long start = System.nanoTime();
            Execution.Compiled compiled =
                execution.compile(withEarlyLimit(written), TieBreaks.of(written.rows()));
            BoundQuery query = compiled.query();
            long rows = analyze ? forEachRow(compiled, execution, row -> {}) : 0;
            List<String> lines = new ArrayList<>();
            if (query.isLimited()) {
              lines.add(PlanText.ofRange(query.limit(), query.offset()));
            }
            if (query.sorted() && !query.order().isEmpty()) {
              lines.add(
                  "  ".repeat(lines.size()) + "Order by " + execution.text().of(query.order()));
            }
            lines.addAll(execution.explain(lines.size()));
            if (analyze) {
              lines.add(
                  String.format(
                      Locale.ROOT,
                      "Ran in %.1f ms. Rows or entries examined: %d; returned: %d",
                      (System.nanoTime() - start) / 1e6,
                      execution.stats().rowsRead(),
                      Math.min(query.limit(), Math.max(0, rows - query.offset()))));
            }
            return StatementResult.ofPlan(lines, execution.warnings(), execution.stats());
          }
        });
  }

  /**
   * Passes every row to a consumer, in no order. Throws {@link CutExpiredException} if the rows so
   * far must be dropped.
   */
  StatementResult.Stats forEachRow(
      BoundQuery query,
      RowSources sources,
      StatementRequest request,
      long now,
      Consumer<List<@Nullable Object>> consumer) {
    try (Execution execution = new Execution(partitions, sources, request, now, false)) {
      forEachRow(
          execution.compile(BoundQuery.of(query.limitedRows(), query.expressions()), List.of()),
          execution,
          consumer);
      return execution.stats();
    }
  }

  /**
   * Repeats some work for as long as an index that it reads moves on too far meanwhile. The
   * deadline ends that.
   */
  static <T> T restarting(Supplier<T> work) {
    while (true) {
      try {
        return work.get();
      } catch (CutExpiredException expired) {
        // The next attempt reads the index at a new cut.
      }
    }
  }

  private static long forEachRow(
      Execution.Compiled compiled, Execution execution, Consumer<List<@Nullable Object>> consumer) {
    Budget budget = Budget.of(execution.request().deadline());
    List<ValueReader> columns =
        compiled.query().expressions().stream()
            .map(column -> Evaluator.compile(column, compiled.inputs(), budget))
            .toList();
    long[] count = {0};
    compiled
        .rows()
        .accept(
            () -> {
              List<@Nullable Object> row = new ArrayList<>(columns.size());
              columns.forEach(column -> row.add(column.read()));
              consumer.accept(row);
              budget.releaseTo(0);
              count[0]++;
              return true;
            });
    return count[0];
  }

  /**
   * Without ORDER BY any rows will do, so the first that come are taken, and the rest are never
   * computed.
   */
  private static BoundQuery withEarlyLimit(BoundQuery query) {
    return query.sorted() || query.limit() == Limit.ALL
        ? query
        : new BoundQuery(query.limitedRows(), query.columns(), query.order(), false, Limit.ALL, 0);
  }

  /**
   * The shortest start of a row's sort keys that the next row does not share, which keeps a cursor
   * small.
   */
  private static List<@Nullable Object> distinguishing(
      List<@Nullable Object> last, List<@Nullable Object> next) {
    int shared = 0;
    while (shared < last.size() - 1 && Values.compare(last.get(shared), next.get(shared)) == 0) {
      shared++;
    }
    return last.subList(0, shared + 1);
  }
}
