package dev.halite.sql.planning;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.halite.config.columns.Field;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.keys.Placement;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Values;
import dev.halite.plan.partition.KeyScan;
import dev.halite.plan.partition.KeyScan.KeyRange;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Domain;
import dev.halite.plan.predicates.KeyCombinations;
import dev.halite.plan.predicates.Range;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Computes each partition's disjoint ranges of a sorted key that can hold a match. */
final class KeyScanPlanner {
  /** Beyond this many ranges, later parts of the key are left to the filter. */
  private static final int MOST_RANGES = 10_000;

  private static final long RANGE_BYTES = 128;

  private final KeyLayout key;
  private final Budget budget;
  private final List<Field> fields;
  private final List<KeyRange> everywhere = new ArrayList<>();
  private final Map<Integer, List<KeyRange>> routed = new HashMap<>();

  /** The keys that share a partition and a hash prefix. */
  private record Bucket(int partition, long hash) {}

  /**
   * Works out the ranges.
   *
   * @param routing how this key picks its partition; null for an index in its table's partitions
   */
  KeyScanPlanner(
      KeyLayout key, Placement.@Nullable Share routing, Condition condition, Budget budget) {
    this.key = key;
    this.budget = budget;
    this.fields = key.fields();
    KeyCombinations.check(fields, condition);
    List<TupleDomain> tuples = TupleDomain.around(condition, fields, budget);
    if (key.hash() != null) {
      addHashed(key.hash(), requireNonNull(routing), tuples);
    } else {
      addUnhashed(routing, tuples);
    }
    budget.releaseTo(0);
  }

  private void addUnhashed(Placement.@Nullable Share routing, List<TupleDomain> tuples) {
    for (KeyRange range : rangesOf(null, tuples, MOST_RANGES)) {
      if (routing != null && isWholeKey(range)) {
        rangesRoutedTo(routing.bucketOf(range.prefix())).add(range);
      } else {
        everywhere.add(range);
      }
    }
  }

  List<KeyRange> in(int partition) {
    if (!routed.containsKey(partition)) {
      return Collections.unmodifiableList(everywhere);
    }
    List<KeyRange> ranges = new ArrayList<>(everywhere);
    ranges.addAll(routed.get(partition));
    return ranges;
  }

  List<KeyRange> all() {
    List<KeyRange> ranges = new ArrayList<>(everywhere);
    routed.values().forEach(ranges::addAll);
    return ranges;
  }

  /** Whether every range is a single key. */
  boolean isLookup() {
    return Iterables.all(all(), this::isWholeKey);
  }

  private boolean isWholeKey(KeyRange range) {
    return range.prefix().size() == key.parts().size();
  }

  private List<KeyRange> rangesRoutedTo(int partition) {
    return routed.computeIfAbsent(partition, unused -> new ArrayList<>());
  }

  private void addHashed(KeyLayout.Hash hash, Placement.Share routing, List<TupleDomain> tuples) {
    Map<Bucket, List<TupleDomain>> buckets = new HashMap<>();
    for (TupleDomain tuple : tuples) {
      List<List<@Nullable Object>> combinations = tuple.combinations(hash.fields(), tuples.size());
      if (combinations == null) {
        everywhere.addAll(KeyScan.EVERYTHING.ranges());
        return;
      }
      for (List<@Nullable Object> values : combinations) {
        budget.spend(TupleDomain.RANGE_STEPS);
        buckets
            .computeIfAbsent(
                new Bucket(routing.bucketOf(values), hash.of(values)), unused -> new ArrayList<>())
            .add(tuple.at(hash.fields(), values));
      }
    }
    buckets.forEach(
        (bucket, inside) ->
            rangesRoutedTo(bucket.partition())
                .addAll(rangesOf(bucket.hash(), inside, MOST_RANGES / buckets.size())));
  }

  private List<KeyRange> rangesOf(@Nullable Long hash, List<TupleDomain> tuples, int maxRanges) {
    List<KeyRange> ranges = new ArrayList<>();
    descend(new KeyRange(hash, new ArrayList<>(), null), tuples, maxRanges, ranges);
    return ranges;
  }

  /** Splits the keys under a prefix by their next part, and recurses into each single value. */
  private void descend(
      KeyRange under, List<TupleDomain> tuples, int maxRanges, List<KeyRange> ranges) {
    budget.claim(RANGE_BYTES);
    if (isWholeKey(under)) {
      ranges.add(under);
      return;
    }
    List<@Nullable Object> prefix = under.prefix();
    Field field = fields.get(prefix.size());
    for (TupleDomain tuple : tuples) {
      budget.spend(TupleDomain.RANGE_STEPS * (1 + tuple.of(field).ranges().size()));
    }
    Domain union = TupleDomain.unionOf(tuples, field);
    int branches = union.ranges().size() + (union.nullAllowed() ? 1 : 0);
    if (union.isAll()
        || ((!prefix.isEmpty() || maxRanges < MOST_RANGES) && branches > Math.max(1, maxRanges))) {
      ranges.add(under);
      return;
    }
    Map<Object, List<TupleDomain>> tuplesAtPoint = tuplesAtPoints(tuples, field);
    for (Range range : union.ranges()) {
      if (range.isPoint()) {
        descend(
            new KeyRange(under.hash(), TupleDomain.extended(prefix, range.low()), null),
            requireNonNull(tuplesAtPoint.get(range.low())),
            maxRanges / branches,
            ranges);
      } else {
        budget.claim(RANGE_BYTES);
        ranges.add(new KeyRange(under.hash(), prefix, range));
      }
    }
    if (union.nullAllowed()) {
      descend(
          new KeyRange(under.hash(), TupleDomain.extended(prefix, null), null),
          tuples.stream().filter(tuple -> tuple.of(field).nullAllowed()).toList(),
          maxRanges / branches,
          ranges);
    }
  }

  private static Map<Object, List<TupleDomain>> tuplesAtPoints(
      List<TupleDomain> tuples, Field field) {
    Map<Object, List<TupleDomain>> atPoint = new TreeMap<>(Values::compare);
    for (TupleDomain tuple : tuples) {
      for (Range range : tuple.of(field).ranges()) {
        if (range.isPoint()) {
          atPoint.computeIfAbsent(range.low(), unused -> new ArrayList<>()).add(tuple);
        }
      }
    }
    return atPoint;
  }
}
