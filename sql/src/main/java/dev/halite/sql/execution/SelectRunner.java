package dev.halite.sql.execution;

import com.google.common.collect.Iterables;
import dev.halite.config.limits.Budget;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.partition.ConsistentCut;
import dev.halite.sql.paging.PageClock;
import dev.halite.sql.paging.PageCursor;
import dev.halite.sql.paging.PageExtent;
import dev.halite.sql.paging.ReadAhead;
import dev.halite.sql.planning.AccessPath;
import dev.halite.sql.planning.Explanation;
import dev.halite.sql.planning.Plan;
import dev.halite.sql.planning.Planner;
import dev.halite.sql.planning.RadiusSearch;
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
    PartitionReads reads = new PartitionReads(partitions, plan.path(), request, now);
    if (cursor != null
        && !ResultPage.hasFixedOrder(plan.path())
        && cursor.indexId() == idOf(plan.path())) {
      reads.resumeAt(cursor.cut());
    }
    MatchCounter counter =
        counted == null ? null : new MatchCounter(partitions, counted, reads, request, now);
    if (counter != null) {
      counter.joinFirstScan();
    }
    List<StatementResult.Heading> headings = Select.headingsOf(select.columns());
    ReadAhead.Reader kept = readAhead.open(request, cursor, headings);
    long returned = cursor == null ? 0 : cursor.returned();
    PageExtent extent =
        extentOf(
            select,
            request,
            cursor == null ? null : cursor.wholePositionIn(ResultPage.orderOf(plan.path())),
            returned);
    Read read =
        cursor == null
            ? firstPage(plan, reads, extent, kept, request, now)
            : new Read(plan, reads, ResultPage.read(reads, extent, returned, kept));
    AccessPath path = read.plan().path();
    ResultPage page = read.page();
    String next = null;
    if (page.resumeAfter() != null) {
      next =
          new PageCursor(
                  time.firstPageAt(),
                  PageCursor.hashOf(request),
                  select.table().id(),
                  idOf(path),
                  PageCursor.shapeOf(ResultPage.orderOf(path)),
                  returned + page.rows().size(),
                  PageCursor.textsOf(page.resumeAfter()),
                  ResultPage.hasFixedOrder(path) ? ConsistentCut.START : read.reads().cut(),
                  kept.token())
              .encode();
    }
    StatementResult result =
        new StatementResult(
            headings,
            page.rows(),
            next,
            null,
            warningsOf(read.plan(), read.reads()),
            read.reads().stats());
    return counter == null ? result : counter.addTo(result);
  }

  /** A page, and how it was read. */
  private record Read(Plan plan, PartitionReads reads, ResultPage page) {}

  /** A query for the nearest rows is answered by the first of its circles that fills the page. */
  private Read firstPage(
      Plan plan,
      PartitionReads reads,
      PageExtent extent,
      ReadAhead.Reader kept,
      StatementRequest request,
      long now) {
    for (Plan circle : RadiusSearch.circlesOf(plan, request.scope(), now)) {
      PartitionReads within = new PartitionReads(partitions, circle.path(), request, now);
      within.continueStatsOf(reads);
      ResultPage page = ResultPage.read(within, extent, 0, kept);
      reads.continueStatsOf(within);
      if (page.resumeAfter() != null || page.rows().size() == extent.allowed()) {
        return new Read(circle, within, page);
      }
    }
    return new Read(plan, reads, ResultPage.read(reads, extent, 0, kept));
  }

  private static long idOf(AccessPath path) {
    return path.index() == null ? PageCursor.TABLE : path.index().id();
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
    Plan circle = Iterables.getFirst(RadiusSearch.circlesOf(plan, request.scope(), now), null);
    List<String> lines = Explanation.of(circle == null ? plan : circle);
    if (circle != null) {
      lines.add(
          "Nearest rows: while they do not fill the first page, read again within a wider distance,"
              + " and at last without one");
    }
    if (!analyze) {
      return StatementResult.ofPlan(
          lines,
          warningsOf(plan, reads),
          (circle == null ? reads : new PartitionReads(partitions, circle.path(), request, now))
              .stats());
    }
    long start = System.nanoTime();
    ReadAhead.Reader kept = readAhead.open(request, null, List.of());
    Read first = firstPage(plan, reads, extentOf(select, request, null, 0), kept, request, now);
    PartitionReads last = first.reads();
    ResultPage page = first.page();
    long returned = page.rows().size();
    if (circle != null && page.resumeAfter() != null) {
      Select.Forced pinned = new Select.Forced(first.plan().path().index());
      last =
          new PartitionReads(
              partitions,
              Planner.plan(select, request.scope(), pinned, now, Budget.of(request.deadline()))
                  .path(),
              request,
              now);
      last.continueStatsOf(first.reads());
    }
    while (page.resumeAfter() != null) {
      page =
          ResultPage.read(
              last, extentOf(select, request, page.resumeAfter(), returned), returned, kept);
      returned += page.rows().size();
    }
    lines.add(
        String.format(
            Locale.ROOT,
            "Ran in %.1f ms. Rows or entries examined: %d; sent by partitions: %d; returned: %d",
            (System.nanoTime() - start) / 1e6,
            last.stats().rowsRead(),
            last.rowsMoved(),
            returned));
    return StatementResult.ofPlan(lines, warningsOf(first.plan(), last), last.stats());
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
