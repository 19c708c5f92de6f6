package dev.halite.stores.search.queries;

import static java.util.Objects.requireNonNull;

import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.partition.Collector;
import dev.halite.plan.partition.Output;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.sets.EntrySet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Groups and aggregates of plain columns, folded across segments in arrays. The collector gets one
 * row for each group at the end, or sooner if the groups grow large.
 */
final class GroupsByColumns implements CollectionStrategy {
  private static final long MOST_BYTES = 4 << 20;

  private final SearchSchema schema;
  private final Output.Groups output;
  private final Collector collector;
  private final List<IdKey> keys;
  private final GroupedEntries entries = new GroupedEntries();
  private GroupNumbers groups;

  /** One for each aggregate; null for COUNT(*). */
  private List<@Nullable ColumnAggregator> aggregators;

  GroupsByColumns(SearchSchema schema, Output.Groups output, Collector collector) {
    this.schema = schema;
    this.output = output;
    this.collector = collector;
    this.keys = output.keys().stream().map(key -> requireNonNull(IdKey.of(schema, key))).toList();
    this.groups = new GroupNumbers(keys.size());
    this.aggregators = newAggregators(schema, output);
  }

  static boolean suits(SearchSchema schema, Output.Groups output) {
    return output.keys().stream().allMatch(key -> IdKey.of(schema, key) != null)
        && output.aggregates().stream().allMatch(aggregate -> suits(schema, aggregate));
  }

  @Override
  public void visit(SegmentScan scan, UnaryOperator<EntrySet> filter) {
    EntrySet matches = filter.apply(scan.visible());
    if (matches.isEmpty()) {
      return;
    }

    entries.load(matches, keys.stream().map(key -> key.in(scan)).toList(), groups);
    for (ColumnAggregator aggregator : aggregators) {
      if (aggregator != null) {
        aggregator.add(scan, entries, groups.limit());
      }
    }
    if (groups.heapBytes() > MOST_BYTES) {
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
        row.addAll(groups.keysOf(group));
        for (ColumnAggregator aggregator : aggregators) {
          if (aggregator == null) {
            row.add(size);
          } else {
            aggregator.writeState(group, size, row);
          }
        }
        collector.collectPartial(row);
      }
    }
    groups = new GroupNumbers(keys.size());
    aggregators = newAggregators(schema, output);
  }

  private static List<@Nullable ColumnAggregator> newAggregators(
      SearchSchema schema, Output.Groups output) {
    List<@Nullable ColumnAggregator> aggregators = new ArrayList<>();
    for (Aggregate aggregate : output.aggregates()) {
      Expression argument = aggregate.argument();
      aggregators.add(
          argument == null
              ? null
              : new ColumnAggregator(aggregate.kind(), columnOf(schema, argument)));
    }
    return aggregators;
  }

  private static boolean suits(SearchSchema schema, Aggregate aggregate) {
    Expression argument = aggregate.argument();
    return !aggregate.distinct()
        && (argument == null
            || (argument instanceof Expression.Reference
                && ColumnAggregator.suits(aggregate.kind(), columnOf(schema, argument))));
  }

  private static SearchSchema.Column columnOf(SearchSchema schema, Expression reference) {
    return schema.column(((Expression.Reference) reference).field());
  }
}
