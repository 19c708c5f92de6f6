package dev.halite.plan.partition;

import dev.halite.plan.expressions.Aggregate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The accumulators of each group, within a limit on memory. Without keys, there is one group. */
final class GroupTable {
  private static final int BYTES_PER_GROUP = 64;
  private static final int BYTES_PER_ACCUMULATOR = 48;

  private final List<Aggregate> aggregates;
  private final MemoryReservation reservation;
  private final Map<GroupKey, Accumulator[]> groups = new HashMap<>();
  private final GroupKey probe = new GroupKey();
  private final Accumulator @Nullable [] onlyGroup;
  private long bytes;

  GroupTable(int keys, List<Aggregate> aggregates, MemoryReservation reservation) {
    this.aggregates = aggregates;
    this.reservation = reservation;
    this.onlyGroup = keys == 0 ? add(new Object[0]) : null;
  }

  /** The accumulators for a key. The caller may reuse the key's array. */
  Accumulator[] groupOf(@Nullable Object[] key) {
    if (onlyGroup != null) {
      return onlyGroup;
    }
    Accumulator[] group = groups.get(probe.pointAt(key));
    return group != null ? group : add(key.clone());
  }

  /** Adds to the groups' memory, and refuses the query if that exceeds the limit. */
  void charge(long growth) {
    bytes += growth;
    reservation.holdGroups(bytes);
  }

  List<List<@Nullable Object>> partialRows() {
    return rows(
        (group, row) -> {
          for (Accumulator accumulator : group) {
            accumulator.writeState(row);
          }
        });
  }

  /** A row for each group: its keys, then what {@code write} appends. */
  List<List<@Nullable Object>> rows(BiConsumer<Accumulator[], List<@Nullable Object>> write) {
    List<List<@Nullable Object>> rows = new ArrayList<>(groups.size());
    groups.forEach(
        (key, accumulators) -> {
          List<@Nullable Object> row = new ArrayList<>(key.values().size() + accumulators.length);
          row.addAll(key.values());
          write.accept(accumulators, row);
          rows.add(row);
        });
    return rows;
  }

  private Accumulator[] add(@Nullable Object[] values) {
    Accumulator[] group = new Accumulator[aggregates.size()];
    for (int i = 0; i < group.length; i++) {
      group[i] = Accumulator.of(aggregates.get(i));
    }
    GroupKey key = new GroupKey().pointAt(values);
    groups.put(key, group);
    charge(
        BYTES_PER_GROUP
            + SizeEstimator.ofRow(key.values())
            + (long) BYTES_PER_ACCUMULATOR * group.length);
    return group;
  }
}
