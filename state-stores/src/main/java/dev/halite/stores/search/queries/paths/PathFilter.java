package dev.halite.stores.search.queries.paths;

import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.JsonText;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Filters;
import dev.halite.plan.predicates.PathTest;
import dev.halite.stores.partition.DeadlineWatch;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.PathTerms;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.sets.EntrySet;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Decides a test of a JSON path from the path's terms, at most once for each distinct value. */
public final class PathFilter {
  private final SearchSchema.Column column;
  private final List<String> steps;
  private final PathProbe probe;
  private final BooleanSupplier test;
  private final DeadlineWatch watch;

  /** Whether the test may hold where the path leads to nothing. */
  private final boolean mayPassNull;

  private @Nullable JsonText value;

  /**
   * What the terms say about some candidates.
   *
   * @param undecided those whose JSON has to be read
   */
  public record Outcome(EntrySet passing, EntrySet undecided) {}

  public PathFilter(PathTest path, SearchSchema.Column column, Deadline deadline, Budget budget) {
    this.column = column;
    this.steps = path.steps();
    this.probe = PathProbe.of(path);
    this.test = Filters.compile(new Condition.Holds(path.test()), input -> () -> value, budget);
    this.watch = new DeadlineWatch(deadline);
    this.mayPassNull = path.element() == null && path.texts() == null && path.numbers() == null;
  }

  public Outcome apply(SegmentScan scan, EntrySet candidates) {
    EntrySet unindexed = candidates.and(PathProbe.unindexed(scan, column.paths(), steps));
    EntrySet indexed = scan.unexpired(column, candidates.andNot(unindexed)).inBits();
    long[] passing = new long[EntrySet.wordsFor(scan.view().size())];
    long[] undecided = new long[passing.length];
    long[] present = new long[passing.length];
    scan.stored().words(column.paths(), probe.passing()).addEntriesTo(passing);
    for (TermCursor terms = scan.stored().words(column.paths(), probe.doubtful()); terms.next(); ) {
      // A value of no candidate is not tested, since the test could fail on it.
      EntrySet having = terms.postings().among(indexed);
      if (!having.isEmpty()) {
        having.addTo(present);
        JsonText known = PathTerms.valueOf(terms.term(), probe.pathLength());
        if (known == null || passes(known)) {
          having.addTo(known == null ? undecided : passing);
        }
      }
    }
    EntrySet found = EntrySet.ofWords(passing).and(indexed);
    EntrySet nulls =
        mayPassNull
            ? candidates.andNot(unindexed).andNot(EntrySet.ofWords(present))
            : EntrySet.NONE;
    found = !nulls.isEmpty() && passes(null) ? found.or(nulls) : found;
    return new Outcome(found, unindexed.or(EntrySet.ofWords(undecided).andNot(found)));
  }

  private boolean passes(@Nullable JsonText tested) {
    watch.beforeRow();
    value = tested;
    return test.getAsBoolean();
  }
}
