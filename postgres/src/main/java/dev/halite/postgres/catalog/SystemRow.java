package dev.halite.postgres.catalog;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row of a virtual table, by the names of its columns. A list is an array. */
final class SystemRow {
  private final Map<String, @Nullable Object> values = new HashMap<>();

  static SystemRow of(String column, @Nullable Object value) {
    return new SystemRow().with(column, value);
  }

  SystemRow with(String column, @Nullable Object value) {
    values.put(column, value);
    return this;
  }

  @Nullable Object get(String column) {
    return values.get(column);
  }
}
