package dev.halite.sql.advice;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.sql.reading.ReadRunner;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.select.Select;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How the rows of a table spread over the values of a key.
 *
 * @param distinctKeys exact up to 50,000 or so, and an estimate beyond
 * @param topKeyRows the rows of the commonest key; exact if the keys are counted exactly, or if it
 *     has a tenth of the rows
 */
public record KeySpread(long rows, long distinctKeys, long topKeyRows) {
  private static final long MOST_KEYS_COUNTED = 50_000;
  private static final int BUCKET_BITS = 12;

  /** A key with a tenth of the rows lies in one of the ten fullest buckets. */
  private static final int BUCKETS_EXAMINED = 10;

  public double topKeyShare() {
    return rows == 0 ? 0 : (double) topKeyRows / rows;
  }

  /** Scans the table two or three times, in memory that does not grow with its keys. */
  public static KeySpread measure(
      Table table, List<Field> key, ReadRunner reads, StatementRequest request) {
    List<Expression> values = Expressions.references(key, table);
    Expression hash = Expressions.keyHash(Long.SIZE, values);
    Aggregate estimate =
        new Aggregate(Aggregate.Kind.APPROX_COUNT_DISTINCT, hash, false, Type.BIGINT);
    Groups groups = new Groups(table, reads, request);
    long[] totals =
        groups.read(Expression.TRUE, List.of(), List.of(Aggregate.COUNT_ROWS, estimate)).get(0);
    if (totals[1] <= MOST_KEYS_COUNTED) {
      List<long[]> keys = groups.fullestFirst(Expression.TRUE, hash);
      return new KeySpread(totals[0], keys.size(), topRows(keys));
    }
    Expression bucket = Expressions.keyHash(BUCKET_BITS, values);
    List<Expression> candidates = new ArrayList<>(List.of(bucket));
    groups.fullestFirst(Expression.TRUE, bucket).stream()
        .limit(BUCKETS_EXAMINED)
        .forEach(group -> candidates.add(new Literal(group[0], Type.BIGINT)));
    Expression inFullest = new Expression.Call(Operator.IN, candidates, Type.BOOLEAN);
    return new KeySpread(
        totals[0], Math.min(totals[0], totals[1]), topRows(groups.fullestFirst(inFullest, hash)));
  }

  private static long topRows(List<long[]> fullestFirst) {
    return fullestFirst.isEmpty() ? 0 : fullestFirst.get(0)[1];
  }

  /** Runs GROUP BY queries on the table, with BIGINT keys and aggregates. */
  private record Groups(Table table, ReadRunner reads, StatementRequest request) {
    /** Each value of {@code key} with its row count, the largest count first. */
    List<long[]> fullestFirst(Expression where, Expression key) {
      return read(where, List.of(key), List.of(Aggregate.COUNT_ROWS)).stream()
          .sorted(Comparator.comparingLong(group -> -group[1]))
          .toList();
    }

    List<long[]> read(Expression where, List<Expression> keys, List<Aggregate> aggregates) {
      List<Select.Selected> columns =
          IntStream.range(0, keys.size() + aggregates.size())
              .mapToObj(i -> new Select.Selected("c" + i, new Expression.Slot(i, Type.BIGINT)))
              .toList();
      Select.Grouping grouping = new Select.Grouping(keys, aggregates, Expression.TRUE);
      Select select = Select.of(table, Select.Forced.TABLE, columns, where, grouping);
      List<long[]> groups = new ArrayList<>();
      reads.forEachRow(
          select, request, row -> groups.add(row.stream().mapToLong(Long.class::cast).toArray()));
      return groups;
    }
  }
}
