package dev.halite.stores.search.queries;

import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Filters;
import dev.halite.plan.predicates.PathTest;
import dev.halite.stores.partition.DeadlineWatch;
import dev.halite.stores.search.queries.paths.PathFilter;
import dev.halite.stores.search.queries.paths.PathProbe;
import dev.halite.stores.search.queries.text.TextMatcher;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.sets.EntrySet;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * A query's filter, as operations on sets. Each part sees only the remaining candidates, and the
 * parts that read postings come before those that read values.
 */
final class FilterEvaluator {

  private final SearchSchema schema;
  private final Function<Expression.Match, TextMatcher> matchers;
  private final CurrentEntry current;
  private final Deadline deadline;
  private final Budget budget;
  private final Step root;
  private long examined;

  /** The kinds of part, the cheapest first. */
  private enum Cost {
    POSTINGS,
    WORDS,
    COLUMN,
    PATH,
    ROW_BY_ROW
  }

  @FunctionalInterface
  private interface SetFilter {
    EntrySet apply(SegmentScan scan, EntrySet candidates);
  }

  private record Step(Cost cost, SetFilter filter) {}

  FilterEvaluator(
      Condition filter,
      SearchSchema schema,
      Function<Expression.Match, TextMatcher> matchers,
      CurrentEntry current,
      Deadline deadline,
      Budget budget) {
    this.budget = budget;
    this.matchers = matchers;
    this.schema = schema;
    this.current = current;
    this.deadline = deadline;
    this.root = compile(filter);
  }

  EntrySet select(SegmentScan scan, EntrySet candidates) {
    EntrySet matches = apply(root, scan, candidates);
    examined += matches.count();
    return matches;
  }

  /** The count of entries that passed, plus those that were read one by one and rejected. */
  long examined() {
    return examined;
  }

  private EntrySet apply(Step step, SegmentScan scan, EntrySet candidates) {
    deadline.check();
    return candidates.isEmpty() ? candidates : step.filter().apply(scan, candidates);
  }

  private Step compile(Condition condition) {
    if (condition instanceof Condition.AllOf all) {
      List<Step> steps = compileAll(all.parts());
      return new Step(costOf(steps), (scan, candidates) -> allOf(steps, scan, candidates));
    } else if (condition instanceof Condition.AnyOf any) {
      List<Step> steps = compileAll(any.parts());
      return new Step(costOf(steps), (scan, candidates) -> anyOf(steps, scan, candidates));
    } else if (condition instanceof Condition.Within within
        && (within.domain().isPoints() || schema.column(within.reference().field()).isInOrder())) {
      SearchSchema.Column column = schema.column(within.reference().field());
      ValueSet values = ValueSet.of(within.domain(), column.encoding());
      return new Step(
          within.domain().isPoints() && !values.nullAllowed() ? Cost.POSTINGS : Cost.COLUMN,
          (scan, candidates) -> scan.values(column).within(values, candidates));
    } else if (condition instanceof Condition.Matching matching
        && TextMatcher.isIndexed(matching.match(), schema)) {
      TextMatcher matcher = matchers.apply(matching.match());
      return new Step(
          Cost.WORDS,
          matching.negated()
              ? (scan, candidates) -> candidates.andNot(matcher.select(scan, candidates))
              : matcher::select);
    }
    BooleanSupplier test = Filters.compile(condition, current, budget);
    DeadlineWatch watch = new DeadlineWatch(deadline);
    SetFilter rowByRow = (scan, candidates) -> rowByRow(test, watch, scan, candidates);
    PathTest path = PathTest.of(condition);
    return path == null || schema.column(path.column().field()).paths() == SearchSchema.NO_FIELD
        ? new Step(Cost.ROW_BY_ROW, rowByRow)
        : byPath(path, rowByRow);
  }

  private Step byPath(PathTest path, SetFilter rowByRow) {
    PathFilter filter =
        new PathFilter(path, schema.column(path.column().field()), deadline, budget);
    return new Step(
        path.isForPoints() ? Cost.WORDS : Cost.PATH,
        (scan, candidates) -> {
          if (candidates.count() <= PathProbe.FEW_TO_PARSE) {
            return rowByRow.apply(scan, candidates);
          }
          PathFilter.Outcome outcome = filter.apply(scan, candidates);
          return outcome.passing().or(rowByRow.apply(scan, outcome.undecided()));
        });
  }

  private List<Step> compileAll(List<Condition> parts) {
    return parts.stream().map(this::compile).sorted(Comparator.comparing(Step::cost)).toList();
  }

  private static Cost costOf(List<Step> sorted) {
    return sorted.isEmpty() ? Cost.POSTINGS : sorted.get(sorted.size() - 1).cost();
  }

  private EntrySet allOf(List<Step> steps, SegmentScan scan, EntrySet candidates) {
    EntrySet left = candidates;
    for (Step step : steps) {
      left = apply(step, scan, left);
    }
    return left;
  }

  private EntrySet anyOf(List<Step> steps, SegmentScan scan, EntrySet candidates) {
    EntrySet open = candidates;
    for (Step step : steps) {
      EntrySet found = apply(step, scan, open);
      open = found.isEmpty() ? open : open.andNot(found);
    }
    return candidates.andNot(open);
  }

  private EntrySet rowByRow(
      BooleanSupplier test, DeadlineWatch watch, SegmentScan scan, EntrySet candidates) {
    EntrySet passed =
        candidates.filter(
            entry -> {
              watch.beforeRow();
              current.moveTo(scan, entry);
              return test.getAsBoolean();
            });
    examined += candidates.count() - passed.count();
    return passed;
  }
}
