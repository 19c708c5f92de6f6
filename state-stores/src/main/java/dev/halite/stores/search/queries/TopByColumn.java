package dev.halite.stores.search.queries;

import dev.halite.plan.partition.Collector;
import dev.halite.plan.partition.Output;
import dev.halite.plan.predicates.Domain;
import dev.halite.plan.predicates.Range;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.FieldStatistics;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.ValueEncoding;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.sets.EntrySet;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rows in the order of a column. Segments are visited by their bounds, the most promising first, so
 * newest-first stops at the first block or time partition that is too old to matter.
 */
final class TopByColumn implements CollectionStrategy {
  private final SearchSchema.Column column;
  private final boolean descending;
  private final int limit;
  private final TopCandidates candidates;
  private final Collector collector;
  private final CurrentEntry current;

  /** The cursor's first sort value, at which later sort keys decide; null without a cursor. */
  private final @Nullable ValueSet atCursor;

  private final ValueSet afterCursor;

  TopByColumn(
      SearchSchema schema,
      SearchSchema.Column column,
      Output.Rows output,
      Collector collector,
      CurrentEntry current) {
    this.column = column;
    this.candidates = new TopCandidates(schema, output.order());
    this.descending = output.order().get(0).descending();
    this.limit = output.limit();
    this.collector = collector;
    this.current = current;
    List<@Nullable Object> after = output.after();
    Object key = after == null ? null : after.get(0);
    atCursor =
        after == null ? null : setOf(key == null ? Domain.ONLY_NULL : Domain.of(Range.point(key)));
    afterCursor = setOf(after == null ? Domain.ALL : upTo(key).complement());
  }

  @Override
  public List<SegmentScan> inOrder(List<SegmentScan> scans) {
    Comparator<SegmentScan> ascending = Comparator.comparingLong(this::bestCode);
    return scans.stream().sorted(descending ? ascending.reversed() : ascending).toList();
  }

  /** Whether a segment could still change the result. */
  private boolean mayUse(SegmentScan scan) {
    if (!collector.isFull() || !(column.encoding() instanceof ValueEncoding.AsNumber number)) {
      return true;
    }
    FieldStatistics statistics = scan.values(column).statistics();
    boolean nullIsBest = !statistics.hasNumbers() || (!descending && statistics.hasNull());
    return collector.mayKeep(nullIsBest ? null : number.decoder().apply(bestCode(scan)));
  }

  @Override
  public void visit(SegmentScan scan, UnaryOperator<EntrySet> filter) {
    EntrySet matches = mayUse(scan) ? filter.apply(scan.visible()) : EntrySet.NONE;
    if (matches.isEmpty()) {
      return;
    }
    FieldReader field = scan.values(column);
    EntrySet contenders =
        collector.isFull() ? field.within(setOf(upTo(collector.threshold())), matches) : matches;
    if (atCursor != null) {
      current.offer(scan, field.within(atCursor, contenders), collector);
      contenders = field.within(afterCursor, contenders);
    }
    current.offer(scan, candidates.of(scan, contenders, limit), collector);
  }

  private long bestCode(SegmentScan scan) {
    FieldStatistics statistics = scan.values(column).statistics();
    return descending ? statistics.max() : statistics.min();
  }

  /** The values that do not sort after this one. */
  private Domain upTo(@Nullable Object value) {
    if (value == null) {
      return descending ? Domain.ALL : Domain.ONLY_NULL;
    }
    return descending
        ? Domain.of(Range.above(value, true))
        : Domain.of(Range.below(value, true)).withNull(true);
  }

  private ValueSet setOf(Domain domain) {
    return ValueSet.of(domain, column.encoding());
  }
}
