package dev.halite.sql.planning;

import dev.halite.config.columns.Field;
import dev.halite.config.keys.Placement;
import dev.halite.config.limits.Budget;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Domain;
import dev.halite.plan.predicates.KeyCombinations;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hash partitions that can hold a match.
 *
 * @param partitions ascending
 * @param hashed the fields that pick the partition
 * @param unfixed the hashed fields whose values the condition does not list
 * @param scoped whether the condition allows each hashed field at most one value
 */
public record Pruning(
    List<Integer> partitions, int total, List<Field> hashed, List<Field> unfixed, boolean scoped) {

  static Pruning of(Placement placement, Condition condition, Budget budget) {
    List<Field> hashed = new ArrayList<>();
    for (Placement.Share share : placement.shares()) {
      for (Field field : share.fields()) {
        if (!hashed.contains(field)) {
          hashed.add(field);
        }
      }
    }
    KeyCombinations.check(hashed, condition);
    List<TupleDomain> tuples = TupleDomain.around(condition, hashed, budget);
    int total = placement.partitions();
    BitSet reached = new BitSet(total);
    for (TupleDomain tuple : tuples) {
      budget.spend(TupleDomain.RANGE_STEPS * total);
      partitionsOf(tuple, tuples.size(), placement).forEach(reached::set);
    }
    List<Field> unfixed = new ArrayList<>();
    boolean scoped = true;
    for (Field field : hashed) {
      Domain domain = TupleDomain.unionOf(tuples, field);
      if (!domain.isPoints()) {
        unfixed.add(field);
      }
      scoped &= domain.isPoints() && domain.points().size() <= 1;
    }
    budget.releaseTo(0);
    List<Integer> partitions = new ArrayList<>();
    for (int next = reached.nextSetBit(0); next >= 0; next = reached.nextSetBit(next + 1)) {
      partitions.add(next);
    }
    return new Pruning(Collections.unmodifiableList(partitions), total, hashed, unfixed, scoped);
  }

  private static List<Integer> partitionsOf(TupleDomain tuple, int tuples, Placement placement) {
    List<Integer> partitions = List.of(0);
    for (Placement.Share share : placement.shares()) {
      BitSet digits = new BitSet(share.buckets());
      List<List<@Nullable Object>> combinations = tuple.combinations(share.fields(), tuples);
      if (combinations == null) {
        digits.set(0, share.buckets());
      } else {
        combinations.forEach(values -> digits.set(share.bucketOf(values)));
      }
      List<Integer> longer = new ArrayList<>();
      for (int leading : partitions) {
        for (int digit = digits.nextSetBit(0); digit >= 0; digit = digits.nextSetBit(digit + 1)) {
          longer.add(leading * share.buckets() + digit);
        }
      }
      partitions = longer;
    }
    return partitions;
  }
}
