package dev.halite.sql.operators;

import dev.halite.config.values.Type;
import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.partition.GroupKey;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.relational.Equality;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Held rows, which finds the few that may meet a {@link JoinCondition} for the current row.
 *
 * <p>Equalities pick a bucket. With inequalities, a bucket is sorted by the value that has a
 * ceiling, and each row notes the greatest value so far of the one that has a floor. Both then
 * rise, so two binary searches give the rows of a range, or the ranges around a point.
 */
final class JoinTable {
  private static final int BYTES_PER_BUCKET = 112;
  private static final int BYTES_PER_ENTRY = 32;

  private final RowLayout layout;
  private final QueryMemory.Share memory;
  private final List<Index> indexes = new ArrayList<>();
  private final List<Entry> entries = new ArrayList<>();
  private final @Nullable Bound ceiling;
  private final @Nullable Bound floor;
  private final BooleanSupplier residual;
  private boolean sorted;

  /** A held row. */
  static final class Entry {
    final @Nullable Object[] row;
    boolean matched;
    private @Nullable Object sortValue;
    private @Nullable Object greatest;

    private Entry(@Nullable Object[] row) {
      this.row = row;
    }
  }

  private record Index(
      ValueReader heldKey, ValueReader currentKey, Map<Object, List<Entry>> buckets) {
    List<Entry> find() {
      Object key = currentKey.read();
      return key == null ? List.of() : buckets.getOrDefault(key, List.of());
    }
  }

  private record Bound(ValueReader held, ValueReader current) {
    static @Nullable Bound of(JoinCondition.@Nullable Bound bound, Registers registers) {
      return bound == null
          ? null
          : new Bound(registers.compile(bound.held()), registers.compile(bound.current()));
    }
  }

  JoinTable(
      JoinCondition condition, RowLayout layout, Registers registers, QueryMemory.Share memory) {
    this.layout = layout;
    this.memory = memory;
    this.ceiling = Bound.of(condition.ceiling(), registers);
    this.floor = Bound.of(condition.floor(), registers);
    this.residual = registers.compileCondition(condition.residual());
    condition
        .keys()
        .forEach(
            key ->
                indexes.add(
                    new Index(
                        keyOf(key, Equality::left, registers),
                        keyOf(key, Equality::right, registers),
                        new HashMap<>())));
  }

  /**
   * Adds the row that is in the registers, and returns whether it is the first with its key. One
   * with a NULL in its key matches nothing.
   */
  boolean add() {
    Entry entry = new Entry(layout.capture(0));
    entries.add(entry);
    memory.keep(entry.row);
    memory.grow(BYTES_PER_ENTRY);
    entry.greatest = floor == null ? null : floor.held().read();
    entry.sortValue = ceiling == null ? entry.greatest : ceiling.held().read();
    boolean first = false;
    for (Index index : indexes) {
      Object key = index.heldKey().read();
      if (key != null) {
        List<Entry> bucket = index.buckets().computeIfAbsent(key, added -> new ArrayList<>(1));
        first = bucket.isEmpty();
        memory.grow(first ? BYTES_PER_BUCKET + SizeEstimator.of(key) : 0);
        bucket.add(entry);
      }
    }
    return first;
  }

  /**
   * The rows that may match the current one. The caller may remove rows from the list that it needs
   * no more.
   */
  List<Entry> candidates() {
    if (indexes.size() > 1) {
      Set<Entry> union = new LinkedHashSet<>();
      indexes.forEach(index -> union.addAll(index.find()));
      return new ArrayList<>(union);
    }
    List<Entry> bucket = indexes.get(0).find();
    return bucket.isEmpty() || (ceiling == null && floor == null) ? bucket : withinBounds(bucket);
  }

  /** Puts a candidate into the registers, and returns whether it matches. */
  boolean matches(Entry candidate) {
    layout.restore(candidate.row);
    return residual.getAsBoolean();
  }

  List<Entry> entries() {
    return entries;
  }

  RowLayout layout() {
    return layout;
  }

  /** Whether the rows take more than their share of the query's memory. */
  boolean isLarge() {
    return memory.isLarge();
  }

  void clear() {
    entries.clear();
    indexes.forEach(index -> index.buckets().clear());
    sorted = false;
    memory.release();
  }

  private List<Entry> withinBounds(List<Entry> bucket) {
    if (!sorted) {
      indexes.get(0).buckets().values().forEach(JoinTable::sort);
      sorted = true;
    }
    Object least = floor == null ? null : floor.current().read();
    Object most = ceiling == null ? null : ceiling.current().read();
    if ((floor != null && least == null) || (ceiling != null && most == null)) {
      return List.of();
    }
    int from = firstWhere(bucket, entry -> Values.compare(entry.greatest, least) >= 0);
    int to =
        most == null
            ? bucket.size()
            : firstWhere(bucket, entry -> Values.compare(entry.sortValue, most) > 0);
    return bucket.subList(from, Math.max(from, to));
  }

  private static void sort(List<Entry> bucket) {
    bucket.sort((left, right) -> Values.compare(left.sortValue, right.sortValue));
    Object greatest = null;
    for (Entry entry : bucket) {
      greatest = Values.compare(entry.greatest, greatest) > 0 ? entry.greatest : greatest;
      entry.greatest = greatest;
    }
  }

  private static int firstWhere(List<Entry> bucket, Predicate<Entry> test) {
    return -1
        - Collections.binarySearch(
            bucket, bucket.get(0), (entry, unused) -> test.test(entry) ? 1 : -1);
  }

  /**
   * Compiles one side of some equalities. The reader gives a key that equals the other side's when
   * they all hold, or null if a value is NULL.
   */
  private static ValueReader keyOf(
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
}
