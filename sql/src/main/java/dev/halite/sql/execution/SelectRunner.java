package dev.halite.sql.execution;

import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Type;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.ConsistentCut;
import dev.halite.sql.planning.Explanation;
import dev.halite.sql.planning.Plan;
import dev.halite.sql.planning.Planner;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.select.Select;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Runs and explains bound queries, for any number of threads. The caller checks permissions and
 * waits for {@code fresh}.
 */
public final class SelectRunner {
  private static final int MOST_ROWS_IN_PARTITION_SCOPE = 2_000;

  private final Partitions partitions;

  public SelectRunner(Partitions partitions) {
    this.partitions = partitions;
  }

  /** The value of NOW() on the first page, which every later page must use too. */
  public static OptionalLong nowOf(@Nullable String cursor) {
    return cursor == null ? OptionalLong.empty() : OptionalLong.of(PageCursor.decode(cursor).now());
  }

  /** The id of the table that gave the first page. */
  public static OptionalLong tableOf(@Nullable String cursor) {
    return cursor == null
        ? OptionalLong.empty()
        : OptionalLong.of(PageCursor.decode(cursor).tableId());
  }

  /**
   * The page that the request's cursor asks for, or the first.
   *
   * @param now the clock in epoch milliseconds, which decides what has expired
   */
  public StatementResult run(Select select, StatementRequest request, long now) {
    PageCursor cursor = request.cursor() == null ? null : PageCursor.decode(request.cursor());
    Select.Forced pinned = cursor == null ? null : cursor.pathIn(select.table(), request);
    Plan plan = Planner.plan(select, request.scope(), pinned, now, Budget.of(request.deadline()));
    List<SortKey> order = ResultPage.orderOf(plan.path());
    long returned = cursor == null ? 0 : cursor.returned();
    Index index = plan.path().index();
    long pathId = index == null ? PageCursor.TABLE : index.id();
    PartitionReads reads = new PartitionReads(partitions, plan.path(), request, now);
    boolean keepsCut = !ResultPage.hasFixedOrder(plan.path());
    if (cursor != null && keepsCut && cursor.indexId() == pathId) {
      reads.resumeAt(cursor.cut());
    }
    ResultPage page =
        ResultPage.read(
            reads,
            extentOf(select, request, cursor == null ? null : cursor.positionIn(order), returned));

    String next = null;
    if (page.resumeAfter() != null) {
      next =
          new PageCursor(
                  cursor == null ? now : cursor.now(),
                  PageCursor.hashOf(request),
                  select.table().id(),
                  pathId,
                  PageCursor.shapeOf(order),
                  returned + page.rows().size(),
                  PageCursor.textsOf(page.resumeAfter()),
                  keepsCut ? reads.cut() : ConsistentCut.START)
              .encode();
    }
    List<StatementResult.Heading> headings = new ArrayList<>(select.columns().size());
    for (Select.Selected column : select.columns()) {
      headings.add(new StatementResult.Heading(column.name(), column.expression().type()));
    }
    return new StatementResult(
        headings, page.rows(), next, null, warningsOf(plan, reads), reads.stats());
  }

  /**
   * The plan in plain words, a line a row.
   *
   * @param analyze whether to run the query too, through all of its pages, and say what it read
   */
  public StatementResult explain(
      Select select, StatementRequest request, long now, boolean analyze) {
    Plan plan = Planner.plan(select, request.scope(), null, now, Budget.of(request.deadline()));
    PartitionReads reads = new PartitionReads(partitions, plan.path(), request, now);
    List<String> lines = Explanation.of(plan);
    if (analyze) {
      lines.add(analyze(select, request, reads));
    }
    List<List<@Nullable Object>> rows = new ArrayList<>();
    lines.forEach(line -> rows.add(Arrays.<@Nullable Object>asList(line)));
    List<StatementResult.Heading> headings =
        List.of(new StatementResult.Heading("PLAN", Type.VARCHAR));
    return new StatementResult(headings, rows, null, null, warningsOf(plan, reads), reads.stats());
  }

  private static String analyze(Select select, StatementRequest request, PartitionReads reads) {
    long start = System.nanoTime();
    long returned = 0;
    List<@Nullable Object> after = null;
    do {
      ResultPage page = ResultPage.read(reads, extentOf(select, request, after, returned));
      returned += page.rows().size();
      after = page.resumeAfter();
    } while (after != null);
    return String.format(
        Locale.ROOT,
        "Ran in %.1f ms. Rows or entries examined: %d; sent by partitions: %d; returned: %d",
        (System.nanoTime() - start) / 1e6,
        reads.stats().rowsRead(),
        reads.rowsMoved(),
        returned);
  }

  private static ResultPage.Extent extentOf(
      Select select,
      StatementRequest request,
      @Nullable List<@Nullable Object> after,
      long returned) {
    return new ResultPage.Extent(
        after,
        after == null ? select.offset() : 0,
        request.scope() == StatementRequest.Scope.PARTITION
            ? Math.min(request.pageSize(), MOST_ROWS_IN_PARTITION_SCOPE)
            : request.pageSize(),
        select.limit() == null ? Long.MAX_VALUE : select.limit() - returned);
  }

  private static List<StatementResult.Warning> warningsOf(Plan plan, PartitionReads reads) {
    List<StatementResult.Warning> warnings = new ArrayList<>(plan.warnings());
    warnings.addAll(reads.warnings());
    return warnings;
  }
}
