package dev.halite.sql.checking;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.keys.Placement;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Type;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.KeyScan;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Conditions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a hash of each entry that an index has, or that a row should have. The hash covers the
 * primary key, the indexed values and a partition: the entry's actual partition, or for a row the
 * partition that its entry belongs in. A bucket is the leading bits of the primary key's hash.
 */
final class Fingerprints {
  private static final int BUCKET_BITS = 12;
  private static final int PARTITIONS_AT_ONCE = 16;

  private final Partitions partitions;
  private final Table table;
  private final Index index;
  private final Deadline deadline;
  private final long maxBytes;
  private final Expression bucket;

  enum Side {
    ROWS,
    ENTRIES
  }

  /** The count of a bucket's fingerprints, and the sum of their top 32 bits (to avoid overflow). */
  record Total(long count, long sum) {
    static final Total NONE = new Total(0, 0);

    Total plus(Total other) {
      return new Total(count + other.count, sum + other.sum);
    }
  }

  Fingerprints(Partitions partitions, Table table, Index index, Deadline deadline, long maxBytes) {
    this.partitions = partitions;
    this.table = table;
    this.index = index;
    this.deadline = deadline;
    this.maxBytes = maxBytes;
    this.bucket =
        Expressions.keyHash(BUCKET_BITS, Expressions.references(table.key().fields(), table));
  }

  Map<Long, Total> totals(Side side, long now) {
    Map<Long, Total> totals = new HashMap<>();
    read(
        side,
        Expression.TRUE,
        now,
        partition ->
            new Output.Groups(
                List.of(bucket),
                List.of(
                    Aggregate.COUNT_ROWS,
                    new Aggregate(
                        Aggregate.Kind.SUM,
                        fingerprint(Integer.SIZE, side, partition),
                        false,
                        Type.BIGINT))),
        row ->
            totals.merge(number(row, 0), new Total(number(row, 1), number(row, 2)), Total::plus));
    return totals;
  }

  void forEach(Side side, List<Long> buckets, long now, LongConsumer consumer) {
    List<Expression> candidates = new ArrayList<>(List.of(bucket));
    buckets.forEach(wanted -> candidates.add(literal(wanted)));
    read(
        side,
        new Call(Operator.IN, candidates, Type.BOOLEAN),
        now,
        partition -> Output.Rows.all(List.of(fingerprint(Long.SIZE, side, partition)), List.of()),
        row -> consumer.accept(number(row, 0)));
  }

  private void read(
      Side side,
      Expression where,
      long now,
      IntFunction<Output> output,
      Consumer<List<@Nullable Object>> consumer) {
    Index asked = side == Side.ENTRIES && index.isRepartitioned() ? index : null;
    int count = asked == null ? table.partitions() : index.layout().partitions();
    Condition filter = Conditions.of(Expressions.and(List.of(where, withinWindow(now))));
    for (int first = 0; first < count; first += PARTITIONS_AT_ONCE) {
      Map<Integer, PartitionQuery> queries = new HashMap<>();
      for (int partition = first;
          partition < Math.min(count, first + PARTITIONS_AT_ONCE);
          partition++) {
        queries.put(
            partition,
            PartitionQuery.of(access(side), filter, output.apply(partition), now, maxBytes));
      }
      partitions
          .query(table, asked, queries, /* allowStale= */ false, deadline)
          .results()
          .values()
          .forEach(result -> result.rows().forEach(consumer));
    }
  }

  private Access access(Side side) {
    if (side == Side.ROWS) {
      return new Access.TableScan(KeyScan.EVERYTHING);
    }
    return index.layout() instanceof IndexLayout.Search
        ? Access.Search.SOUND_ENTRIES
        : new Access.SortedScan(index.id(), KeyScan.EVERYTHING);
  }

  private Expression fingerprint(int bits, Side side, int partition) {
    List<Expression> parts = new ArrayList<>(Expressions.references(table.key().fields(), table));
    parts.addAll(Expressions.references(index.layout().fields(), table));
    parts.add(side == Side.ROWS && index.isRepartitioned() ? placeOfEntry() : literal(partition));
    return Expressions.keyHash(bits, parts);
  }

  /** {@link Placement#partitionOf}, as an expression. */
  private Expression placeOfEntry() {
    Expression partition = literal(0);
    for (Placement.Share share : table.placementOf(index).shares()) {
      Expression buckets = literal(share.buckets());
      Expression hash =
          Expressions.keyHash(Long.SIZE, Expressions.references(share.fields(), table));
      Expression remainder = arithmetic(Operator.MODULO, hash, buckets);
      Expression digit =
          arithmetic(Operator.MODULO, arithmetic(Operator.ADD, remainder, buckets), buckets);
      partition =
          arithmetic(Operator.ADD, arithmetic(Operator.MULTIPLY, partition, buckets), digit);
    }
    return partition;
  }

  /** Excludes rows older than the index's TTL, which are not expected to have an entry. */
  private Expression withinWindow(long now) {
    TimePartitioning time = index.layout().time();
    if (time == null || time.ttlMillis() == null) {
      return Expression.TRUE;
    }
    Expression value = Expression.Reference.to(time.field(), table);
    Expression edge = new Literal(time.valueAt(time.oldestKept(now), value.type()), value.type());
    return Expressions.or(
        List.of(
            new Call(Operator.IS_NULL, List.of(value), Type.BOOLEAN),
            new Call(Operator.GREATER, List.of(value, edge), Type.BOOLEAN)));
  }

  private static Expression arithmetic(Operator operator, Expression left, Expression right) {
    return new Call(operator, List.of(left, right), Type.BIGINT);
  }

  private static Expression literal(long value) {
    return new Literal(value, Type.BIGINT);
  }

  private static long number(List<@Nullable Object> row, int position) {
    return ((Number) requireNonNull(row.get(position))).longValue();
  }
}
