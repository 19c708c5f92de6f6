package dev.halite.plan.partition;

import dev.halite.config.values.Values;
import dev.halite.plan.expressions.SortKey;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares rows that begin with their sort keys. */
public final class RowOrder implements Comparator<List<@Nullable Object>> {
  private final boolean[] descending;

  public RowOrder(List<SortKey> keys) {
    descending = new boolean[keys.size()];
    for (int key = 0; key < descending.length; key++) {
      descending[key] = keys.get(key).descending();
    }
  }

  @Override
  public int compare(List<@Nullable Object> left, List<@Nullable Object> right) {
    for (int key = 0; key < descending.length; key++) {
      int order = compareKey(key, left.get(key), right.get(key));
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  int compareKey(int key, @Nullable Object left, @Nullable Object right) {
    return descending[key] ? Values.compare(right, left) : Values.compare(left, right);
  }
}
