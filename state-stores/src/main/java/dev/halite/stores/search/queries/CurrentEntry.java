package dev.halite.stores.search.queries;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Inputs;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.partition.Collector;
import dev.halite.stores.partition.DeadlineWatch;
import dev.halite.stores.search.queries.text.Scorer;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.sets.EntrySet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The entry that compiled expressions read. */
final class CurrentEntry implements Inputs {

  private final SearchSchema schema;
  private final Function<Expression.Match, Scorer> scorers;
  private final DeadlineWatch watch;
  private @Nullable SegmentScan scan;
  private int entry;

  CurrentEntry(SearchSchema schema, Function<Expression.Match, Scorer> scorers, Deadline deadline) {
    this.schema = schema;
    this.scorers = scorers;
    this.watch = new DeadlineWatch(deadline);
  }

  void moveTo(SegmentScan newScan, int newEntry) {
    scan = newScan;
    entry = newEntry;
  }

  /** Offers each entry to a collector, until the collector needs no more. */
  void offer(SegmentScan source, EntrySet entries, Collector collector) {
    char[] sorted = entries.sorted();
    for (int at = 0; at < entries.count(); at++) {
      watch.beforeRow();
      moveTo(source, sorted[at]);
      if (!collector.collect()) {
        return;
      }
    }
  }

  @Override
  public ValueReader readerOf(Expression.Input input) {
    if (input instanceof Expression.Reference reference) {
      SearchSchema.Column column = schema.column(reference.field());
      return () -> requireNonNull(scan).values(column).value(entry);
    } else if (input instanceof Expression.Score score) {
      Scorer scorer = scorers.apply(score.match());
      return () -> scorer.score(requireNonNull(scan), entry);
    }
    throw ErrorCode.INTERNAL.error("A search index was asked for %s, which it lacks.", input);
  }
}
