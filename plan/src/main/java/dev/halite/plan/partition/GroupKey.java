package dev.halite.plan.partition;

import dev.halite.config.values.Values;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values as a key of a hash table, equal when SQL puts them in one group: 1.0 and 1.00, or two
 * NULLs. Being comparable lets a HashMap keep colliding keys in a tree rather than a list.
 */
public final class GroupKey implements Comparable<GroupKey> {
  private @Nullable Object[] values = {};
  private int hash;

  GroupKey() {}

  public static GroupKey of(List<? extends @Nullable Object> values) {
    return new GroupKey().pointAt(values.toArray());
  }

  /** Uses the array without copying it, so that one key object can look up row after row. */
  GroupKey pointAt(@Nullable Object[] newValues) {
    values = newValues;
    hash = 0;
    for (Object value : values) {
      hash = hash * 0x9E3779B1 + hashOf(value);
    }
    return this;
  }

  List<@Nullable Object> values() {
    return Arrays.asList(values);
  }

  @Override
  public int compareTo(GroupKey other) {
    for (int i = 0; i < values.length; i++) {
      int order = Values.compare(values[i], other.values[i]);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof GroupKey key)) {
      return false;
    }
    return Arrays.equals(values, key.values) || compareTo(key) == 0;
  }

  @Override
  public int hashCode() {
    return hash;
  }

  private static int hashOf(@Nullable Object value) {
    if (value instanceof Number number) {
      return Long.hashCode(
          Double.doubleToLongBits(number.doubleValue() + 0.0) * 0x9E3779B97F4A7C15L);
    }
    return value == null ? 0 : value.hashCode();
  }
}
