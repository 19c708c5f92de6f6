package dev.halite.sql.execution;

import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Budget;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.ConsistentCut;
import dev.halite.sql.paging.PageClock;
import dev.halite.sql.paging.PageCursor;
import dev.halite.sql.paging.PageExtent;
import dev.halite.sql.paging.ReadAhead;
import dev.halite.sql.planning.Explanation;
import dev.halite.sql.planning.Plan;
import dev.halite.sql.planning.Planner;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.select.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Runs and explains bound queries, for any number of threads. The caller checks permissions and
 * waits for {@code fresh}.
 */
public final class SelectRunner {

  private final Partitions partitions;

  private final ReadAhead readAhead;

  public SelectRunner(Partitions partitions, ReadAhead readAhead) {
    this.readAhead = readAhead;
    this.partitions = partitions;
  }

  /** The page that the request's cursor asks for, or the first. */
  public StatementResult run(Select select, StatementRequest request, PageClock time) {
    return run(select, /* counted= */ null, request, time);
  }

  /**
   * A page with the counts that the request wants.
   *
   * @param counted the same rows with the facets as their columns, without groups or a LIMIT
   */
  public StatementResult run(
      Select select, @Nullable Select counted, StatementRequest request, PageClock time) {
    long now = time.now();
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
    MatchCounter counter =
        counted == null ? null : new MatchCounter(partitions, counted, reads, request, now);
    if (counter != null) {
      counter.joinFirstScan();
    }
    List<StatementResult.Heading> headings = Select.headingsOf(select.columns());
    ReadAhead.Reader kept = readAhead.open(request, cursor, headings);
    ResultPage page =
        ResultPage.read(
            reads,
            extentOf(
                select, request, cursor == null ? null : cursor.wholePositionIn(order), returned),
            returned,
            kept);

    String next = null;
    if (page.resumeAfter() != null) {
      next =
          new PageCursor(
                  time.firstPageAt(),
                  PageCursor.hashOf(request),
                  select.table().id(),
                  pathId,
                  PageCursor.shapeOf(order),
                  returned + page.rows().size(),
                  PageCursor.textsOf(page.resumeAfter()),
                  keepsCut ? reads.cut() : ConsistentCut.START,
                  kept.token())
              .encode();
    }

    StatementResult result =
        new StatementResult(
            headings, page.rows(), next, null, warningsOf(plan, reads), reads.stats());
    return counter == null ? result : counter.addTo(result);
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
    return StatementResult.ofPlan(lines, warningsOf(plan, reads), reads.stats());
  }

  private String analyze(Select select, StatementRequest request, PartitionReads reads) {
    long start = System.nanoTime();
    long returned = 0;
    List<@Nullable Object> after = null;
    ReadAhead.Reader kept = readAhead.open(request, null, List.of());
    do {
      ResultPage page =
          ResultPage.read(reads, extentOf(select, request, after, returned), returned, kept);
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

  private static PageExtent extentOf(
      Select select,
      StatementRequest request,
      @Nullable List<@Nullable Object> after,
      long returned) {
    return PageExtent.of(
        request,
        after,
        returned,
        select.limit() == null ? Long.MAX_VALUE : select.limit(),
        select.offset());
  }

  static List<StatementResult.Warning> warningsOf(Plan plan, PartitionReads reads) {
    List<StatementResult.Warning> warnings = new ArrayList<>(plan.warnings());
    warnings.addAll(reads.warnings());
    return warnings;
  }
}
