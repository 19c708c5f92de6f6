package dev.halite.sql.operators;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.partition.GroupKey;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.relational.Equality;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Rows by the values of their join keys, in the order in which they came. */
final class JoinTable {
  private static final int BYTES_PER_KEY = 64;

  private final RowLayout layout;
  private final QueryMemory.Share memory;
  private final Map<Object, Entry> lastByKey = new HashMap<>();
  private final List<Entry> entries = new ArrayList<>();

  /** A row. Rows with equal keys form a ring, so that the last leads to the first. */
  static final class Entry {
    final @Nullable Object[] row;
    boolean matched;
    private Entry next = this;
    private boolean last = true;

    private Entry(@Nullable Object[] row) {
      this.row = row;
    }

    /** Null after the last row with this key. */
    @Nullable Entry following() {
      return last ? null : next;
    }
  }

  JoinTable(RowLayout layout, QueryMemory.Share memory) {
    this.layout = layout;
    this.memory = memory;
  }

  /**
   * Compiles one side of some equalities. The reader gives a key that equals the other side's when
   * they all hold, or null if a value is NULL.
   */
  static ValueReader keyOf(
      List<Equality> equalities, Function<Equality, Expression> side, Registers registers) {
    ValueReader[] values = registers.compile(equalities.stream().map(side).toList());
    if (values.length == 1 && comparesAsJava(equalities.get(0))) {
      return values[0];
    }
    return () -> {
      List<@Nullable Object> key = Arrays.asList(Registers.readAll(values));
      return key.contains(null) ? null : GroupKey.of(key);
    };
  }

  private static boolean comparesAsJava(Equality equality) {
    Type type = equality.left().type();
    return type.isNumeric()
        ? type.isInteger() && equality.right().type().isInteger()
        : type.kind() != Type.Kind.JSON;
  }

  /** Adds the current row. One without a key matches nothing. */
  Entry add(@Nullable Object key) {
    Entry entry = new Entry(layout.capture(0));
    entries.add(entry);
    memory.keep(entry.row);
    Entry before = key == null ? null : lastByKey.put(key, entry);
    if (before == null) {
      memory.grow(BYTES_PER_KEY + SizeEstimator.of(key));
    } else {
      entry.next = before.next;
      before.next = entry;
      before.last = false;
    }
    return entry;
  }

  /** The first row with a key, or null. */
  @Nullable Entry find(@Nullable Object key) {
    Entry last = key == null ? null : lastByKey.get(key);
    return last == null ? null : last.next;
  }

  List<Entry> entries() {
    return entries;
  }

  void clear() {
    entries.clear();
    lastByKey.clear();
    memory.release();
  }
}
