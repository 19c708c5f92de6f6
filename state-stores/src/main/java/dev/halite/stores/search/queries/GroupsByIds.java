package dev.halite.stores.search.queries;

import static java.util.Objects.requireNonNull;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.partition.Collector;
import dev.halite.plan.partition.Output;
import dev.halite.stores.search.queries.groups.GroupAggregator;
import dev.halite.stores.search.queries.groups.GroupNumbers;
import dev.halite.stores.search.queries.groups.GroupedEntries;
import dev.halite.stores.search.queries.groups.IdKeys;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.sets.EntrySet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Groups by {@link IdKeys}, with aggregates that are folded across segments in arrays. The
 * collector gets one row for each group at the end, or sooner if the groups grow large.
 */
final class GroupsByIds implements CollectionStrategy {
  private static final long MOST_BYTES = 4 << 20;

  /** With fewer entries for each group of its parts, a computed key is faster row by row. */
  private static final int ENTRIES_FOR_A_GROUP = 4;

  private static final int FEW_GROUPS = 256;

  private final SearchSchema schema;
  private final Output.Groups output;
  private final Collector collector;
  private final CurrentEntry current;
  private final IdKeys keys;
  private final GroupedEntries entries = new GroupedEntries();
  private GroupNumbers groups;
  private List<GroupAggregator> aggregators;

  GroupsByIds(
      SearchSchema schema, Output.Groups output, Collector collector, CurrentEntry current) {
    this.schema = schema;
    this.output = output;
    this.collector = collector;
    this.current = current;
    this.keys = new IdKeys(schema, output.keys(), collector.budget());
    this.groups = new GroupNumbers(keys.parts());
    this.aggregators = newAggregators(schema, output);
  }

  static boolean suits(SearchSchema schema, Output.Groups output) {
    return output.keys().stream()
            .noneMatch(key -> Expressions.contains(key, Expression.Score.class::isInstance))
        && output.aggregates().stream()
            .allMatch(aggregate -> GroupAggregator.of(schema, aggregate) != null);
  }

  @Override
  public void visit(SegmentScan scan, UnaryOperator<EntrySet> filter) {
    EntrySet matches = filter.apply(scan.visible());
    if (matches.isEmpty()) {
      return;
    }
    int mostGroups =
        keys.areComputed() ? FEW_GROUPS + matches.count() / ENTRIES_FOR_A_GROUP : Integer.MAX_VALUE;
    if (!aggregators.stream().allMatch(aggregator -> aggregator.canRead(scan))
        || !entries.load(matches, keys.in(scan), groups, mostGroups)) {
      current.offer(scan, matches, collector);
      return;
    }
    long bytes = groups.heapBytes();
    for (GroupAggregator aggregator : aggregators) {
      aggregator.add(scan, entries, groups.limit());
      bytes += aggregator.heapBytes();
    }
    if (bytes > MOST_BYTES) {
      finish();
    }
  }

  @Override
  public void finish() {
    List<@Nullable Object> row = new ArrayList<>();
    for (int group = 0; group < groups.limit(); group++) {
      long size = groups.sizeOf(group);
      if (size > 0) {
        row.clear();
        keys.evaluate(groups.keysOf(group), row);
        for (GroupAggregator aggregator : aggregators) {
          aggregator.writeState(group, size, row);
        }
        collector.collectPartial(row);
        collector.budget().releaseTo(0);
      }
    }
    groups = new GroupNumbers(keys.parts());
    aggregators = newAggregators(schema, output);
  }

  private static List<GroupAggregator> newAggregators(SearchSchema schema, Output.Groups output) {
    return output.aggregates().stream()
        .map(aggregate -> requireNonNull(GroupAggregator.of(schema, aggregate)))
        .toList();
  }
}
