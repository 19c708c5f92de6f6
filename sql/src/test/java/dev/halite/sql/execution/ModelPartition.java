package dev.halite.sql.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Expression.Input;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.Expression.Score;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.Collector;
import dev.halite.plan.partition.KeyScan;
import dev.halite.plan.partition.KeyScan.KeyRange;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.TextStatistics;
import dev.halite.plan.predicates.Filters;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs a partition's query over a plain list, and holds the planner to the access contract. */
final class ModelPartition {
  /** A row or an entry: the values that placed it, and those that it reads as. */
  record Stored(Map<Field, Object> placed, Map<Field, Object> read) {}

  private final Table table;
  private final Index index;
  private final PartitionQuery query;
  private Stored current;

  ModelPartition(Table table, Index index, PartitionQuery query) {
    this.table = table;
    this.index = index;
    this.query = query;
  }

  PartitionResult run(List<Stored> contents) {
    if (query.output() instanceof Output.Statistics statistics) {
      return new PartitionResult(
          List.of(),
          statistics.searches().stream()
              .map(
                  search ->
                      new TextStatistics(
                          search,
                          List.of(new TextStatistics.OfColumn(contents.size(), 0, Map.of()))))
              .toList(),
          0);
    }
    BooleanSupplier filter = Filters.compile(query.filter(), this::readerOf, Budget.unlimited());
    Collector collector =
        Collector.of(query, this::readerOf, Deadline.after(Duration.ofMinutes(1)));
    long read = 0;
    for (Stored stored : reached(contents)) {
      current = stored;
      read++;
      if (filter.getAsBoolean() && !collector.collect()) {
        break;
      }
    }
    return collector.result(read);
  }

  /** A score is the pooled number of entries plus the length of the text. */
  private ValueReader readerOf(Input input) {
    if (index != null) {
      assertThat(Stream.concat(index.layout().fields().stream(), table.key().fields().stream()))
          .containsAll(Expressions.fields(input));
    }
    if (input instanceof Score score) {
      assertThat(index.layout()).isInstanceOf(IndexLayout.Search.class);
      double documents = query.statistics().get(0).columns().get(0).documents();
      return () ->
          documents + ((String) current.read().get(score.match().fields().get(0))).length();
    }
    return () -> current.read().get(((Reference) input).field());
  }

  private List<Stored> reached(List<Stored> contents) {
    if (query.access() instanceof Access.KeyLookup lookup) {
      Set<List<Object>> keys = Set.copyOf(lookup.keys());
      return contents.stream().filter(row -> keys.contains(valuesOf(table.key(), row))).toList();
    } else if (query.access() instanceof Access.TableScan scan) {
      return scan(contents, List.of(table.key()), scan.scan());
    } else if (query.access() instanceof Access.SortedScan scan) {
      IndexLayout layout = table.findIndex(scan.indexId()).orElseThrow().layout();
      return scan(contents, List.of(((IndexLayout.Sorted) layout).key(), table.key()), scan.scan());
    }
    TimePartitioning time = ((IndexLayout.Search) index.layout()).time();
    return contents.stream()
        .filter(entry -> time == null || isInSlots(time, entry.placed().get(time.field())))
        .toList();
  }

  private boolean isInSlots(TimePartitioning time, Object value) {
    Access.Search search = (Access.Search) query.access();
    return value == null
        ? search.withNullTimes()
        : time.millisOf(value) >= time.oldestKept(query.now())
            && time.slotOf(value) >= search.fromSlot()
            && time.slotOf(value) <= search.toSlot();
  }

  /** A row comes once for each range that holds it, so overlapping ranges show as repeats. */
  private List<Stored> scan(List<Stored> contents, List<KeyLayout> keys, KeyScan scan) {
    Comparator<List<Object>> forwards = (left, right) -> compare(keys, left, right);
    Comparator<List<Object>> order = scan.reverse() ? forwards.reversed() : forwards;
    Function<Stored, List<Object>> keyOf =
        row -> keys.stream().flatMap(key -> valuesOf(key, row).stream()).toList();
    return contents.stream()
        .flatMap(
            row ->
                scan.ranges().stream()
                    .filter(range -> holds(keys.get(0), range, valuesOf(keys.get(0), row)))
                    .map(range -> Map.entry(keyOf.apply(row), row)))
        .filter(
            row ->
                scan.resumeAfter() == null || order.compare(row.getKey(), scan.resumeAfter()) > 0)
        .sorted(Map.Entry.comparingByKey(order))
        .map(Map.Entry::getValue)
        .toList();
  }

  private static boolean holds(KeyLayout key, KeyRange range, List<Object> values) {
    if (key.hash() != null && range.hash() == null) {
      return true;
    }
    int length = range.prefix().size();
    return (key.hash() == null || range.hash() == hashOf(key, values))
        && values.subList(0, length).equals(range.prefix())
        && (range.next() == null
            || (values.get(length) != null && range.next().contains(values.get(length))));
  }

  private static int compare(List<KeyLayout> keys, List<Object> left, List<Object> right) {
    int at = 0;
    for (KeyLayout key : keys) {
      int order =
          Long.compare(
              hashOf(key, left.subList(at, left.size())),
              hashOf(key, right.subList(at, right.size())));
      for (int part = 0; part < key.parts().size() && order == 0; part++, at++) {
        order = Values.compare(left.get(at), right.get(at));
        order = key.parts().get(part).descending() ? -order : order;
      }
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  private static long hashOf(KeyLayout key, List<Object> values) {
    return key.hash() == null
        ? 0
        : key.hash()
            .of(key.hash().fields().stream().map(key::positionOf).map(values::get).toList());
  }

  private static List<Object> valuesOf(KeyLayout key, Stored row) {
    return key.fields().stream().map(row.placed()::get).toList();
  }
}
