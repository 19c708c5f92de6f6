package dev.halite.sql.planning;

import static java.util.Objects.requireNonNull;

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

/**
 * The stretches of a sorted key that can hold a match, for each partition. None overlaps another.
 */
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
   * @param routing how this key picks its partition; null for an index beside its rows
   */
  KeyScanPlanner(
      KeyLayout key, Placement.@Nullable Share routing, Condition condition, Budget budget) {
    this.key = key;
    this.budget = budget;
    this.fields = key.fields();
    KeyCombinations.check(fields, condition);
    List<TupleDomain> boxes = TupleDomain.around(condition, fields, budget);
    if (key.hash() != null) {
      addHashed(key.hash(), requireNonNull(routing), boxes);
    } else {
      addUnhashed(routing, boxes);
    }
    budget.releaseTo(0);
  }

  private void addUnhashed(Placement.@Nullable Share routing, List<TupleDomain> boxes) {
    for (KeyRange range : rangesOf(null, boxes, MOST_RANGES)) {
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

  /** Whether it is a list of single keys. */
  boolean isLookup() {
    return all().stream().allMatch(this::isWholeKey);
  }

  private boolean isWholeKey(KeyRange range) {
    return range.prefix().size() == key.parts().size();
  }

  private List<KeyRange> rangesRoutedTo(int partition) {
    return routed.computeIfAbsent(partition, unused -> new ArrayList<>());
  }

  private void addHashed(KeyLayout.Hash hash, Placement.Share routing, List<TupleDomain> boxes) {
    Map<Bucket, List<TupleDomain>> buckets = new HashMap<>();
    for (TupleDomain box : boxes) {
      List<List<@Nullable Object>> combinations = box.combinations(hash.fields(), boxes.size());
      if (combinations == null) {
        everywhere.addAll(KeyScan.EVERYTHING.ranges());
        return;
      }
      for (List<@Nullable Object> values : combinations) {
        budget.spend(TupleDomain.RANGE_STEPS);
        buckets
            .computeIfAbsent(
                new Bucket(routing.bucketOf(values), hash.of(values)), unused -> new ArrayList<>())
            .add(box.at(hash.fields(), values));
      }
    }
    buckets.forEach(
        (bucket, inside) ->
            rangesRoutedTo(bucket.partition())
                .addAll(rangesOf(bucket.hash(), inside, MOST_RANGES / buckets.size())));
  }

  private List<KeyRange> rangesOf(@Nullable Long hash, List<TupleDomain> boxes, int allowance) {
    List<KeyRange> ranges = new ArrayList<>();
    descend(new KeyRange(hash, new ArrayList<>(), null), boxes, allowance, ranges);
    return ranges;
  }

  /** Divides the keys under a prefix by their next part, and goes on under each single value. */
  private void descend(
      KeyRange under, List<TupleDomain> boxes, int allowance, List<KeyRange> ranges) {
    budget.claim(RANGE_BYTES);
    if (isWholeKey(under)) {
      ranges.add(under);
      return;
    }
    List<@Nullable Object> prefix = under.prefix();
    Field field = fields.get(prefix.size());
    for (TupleDomain box : boxes) {
      budget.spend(TupleDomain.RANGE_STEPS * (1 + box.of(field).ranges().size()));
    }
    Domain union = Domain.unionOf(boxes.stream().map(box -> box.of(field)).toList());
    int branches = union.ranges().size() + (union.nullAllowed() ? 1 : 0);
    if (union.isAll()
        || ((!prefix.isEmpty() || allowance < MOST_RANGES) && branches > Math.max(1, allowance))) {
      ranges.add(under);
      return;
    }
    Map<Object, List<TupleDomain>> boxesAtPoint = boxesAtPoints(boxes, field);
    for (Range range : union.ranges()) {
      if (range.isPoint()) {
        descend(
            new KeyRange(under.hash(), TupleDomain.extended(prefix, range.low()), null),
            requireNonNull(boxesAtPoint.get(range.low())),
            allowance / branches,
            ranges);
      } else {
        budget.claim(RANGE_BYTES);
        ranges.add(new KeyRange(under.hash(), prefix, range));
      }
    }
    if (union.nullAllowed()) {
      descend(
          new KeyRange(under.hash(), TupleDomain.extended(prefix, null), null),
          boxes.stream().filter(box -> box.of(field).nullAllowed()).toList(),
          allowance / branches,
          ranges);
    }
  }

  private static Map<Object, List<TupleDomain>> boxesAtPoints(
      List<TupleDomain> boxes, Field field) {
    Map<Object, List<TupleDomain>> atPoint = new TreeMap<>(Values::compare);
    for (TupleDomain box : boxes) {
      for (Range range : box.of(field).ranges()) {
        if (range.isPoint()) {
          atPoint.computeIfAbsent(range.low(), unused -> new ArrayList<>()).add(box);
        }
      }
    }
    return atPoint;
  }
}
