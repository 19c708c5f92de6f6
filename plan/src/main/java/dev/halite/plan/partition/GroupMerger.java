package dev.halite.plan.partition;

import static java.util.Objects.requireNonNull;

import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Merges the partial groups of all partitions into one row for each group.
 *
 * <p>Partitions do not count or sum DISTINCT values. They also group by the argument, so each
 * partition sends each value of a group once, and this class aggregates those values.
 */
public final class GroupMerger {
  private static final int MERGED = -1;

  private final int keys;
  private final Output.Groups partial;
  private final GroupTable groups;

  private final List<Aggregate> asked;

  /**
   * For each aggregate that is asked for, its accumulator. Percentiles of the same values share
   * one.
   */
  private final int[] accumulators;

  /** For each accumulator, where a partial row holds its distinct argument, or {@link #MERGED}. */
  private final int[] arguments;

  private final Set<GroupKey> aggregated = new HashSet<>();

  public GroupMerger(
      List<Expression> keys, List<Aggregate> aggregates, MemoryReservation reservation) {
    this.keys = keys.size();
    this.asked = aggregates;
    Map<Aggregate, Integer> positions = new LinkedHashMap<>();
    this.accumulators =
        aggregates.stream()
            .mapToInt(
                each -> positions.computeIfAbsent(each.withoutRank(), added -> positions.size()))
            .toArray();
    List<Aggregate> accumulated = List.copyOf(positions.keySet());
    this.groups = new GroupTable(keys.size(), accumulated, reservation);
    this.arguments = new int[accumulated.size()];
    List<Expression> partialKeys = new ArrayList<>(keys);
    List<Aggregate> partialAggregates = new ArrayList<>();
    for (int i = 0; i < arguments.length; i++) {
      Aggregate aggregate = accumulated.get(i);
      if (aggregate.distinct() && countsRepeats(aggregate.kind())) {
        Expression argument = requireNonNull(aggregate.argument());
        if (!partialKeys.contains(argument)) {
          partialKeys.add(argument);
        }
        arguments[i] = partialKeys.indexOf(argument);
      } else {
        arguments[i] = MERGED;
        partialAggregates.add(aggregate.kind().lists() ? aggregate : aggregate.withoutDistinct());
      }
    }
    this.partial = new Output.Groups(List.copyOf(partialKeys), List.copyOf(partialAggregates));
  }

  /** The output to request from each partition. */
  public Output.Groups partialOutput() {
    return partial;
  }

  public void merge(List<List<@Nullable Object>> partialRows) {
    for (List<@Nullable Object> row : partialRows) {
      Accumulator[] group = groups.groupOf(row.subList(0, keys).toArray());
      Iterator<@Nullable Object> states = row.listIterator(partial.keys().size());
      for (int i = 0; i < group.length; i++) {
        groups.charge(arguments[i] == MERGED ? group[i].merge(states) : addOnce(group, i, row));
      }
    }
  }

  /** Each group's keys, then its aggregates; in no order. */
  public List<List<@Nullable Object>> rows() {
    return groups.rows(
        (group, row) -> {
          for (int i = 0; i < accumulators.length; i++) {
            Object result = group[accumulators[i]].result(asked.get(i));
            if (asked.get(i).kind().lists()) {
              groups.charge(SizeEstimator.of(result));
            }
            row.add(result);
          }
        });
  }

  private long addOnce(Accumulator[] group, int aggregate, List<@Nullable Object> row) {
    Object value = row.get(arguments[aggregate]);
    if (value == null) {
      return 0;
    }
    List<@Nullable Object> identity = new ArrayList<>(keys + 2);
    identity.add((long) aggregate);
    identity.addAll(row.subList(0, keys));
    identity.add(value);
    return aggregated.add(GroupKey.of(identity))
        ? SizeEstimator.SET_ENTRY + SizeEstimator.of(value) + group[aggregate].add(value)
        : 0;
  }

  /** Whether a repeated value changes the result, and the accumulator cannot drop it by itself. */
  private static boolean countsRepeats(Aggregate.Kind kind) {
    return switch (kind) {
      case MIN, MAX, MIN_BY, MAX_BY, BOOL_AND, BOOL_OR, APPROX_COUNT_DISTINCT -> false;
      default -> !kind.lists();
    };
  }
}
