package dev.halite.stores.rows;

import dev.halite.config.catalog.Table;
import dev.halite.config.catalog.TableOptions;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.predicates.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One table with a column of each role, and short ways to write and read it. */
final class Fixtures {
  static final Field ID = new Field.Declared(1);
  static final Field AMOUNT = new Field.Declared(2);
  static final Field LABEL = new Field.Declared(3);
  static final Field REVISION = new Field.Declared(4);
  static final Field TIME = new Field.Declared(5);
  static final int HISTORY = 6;
  static final int FILES = 7;
  static final Field HISTORY_X = new Field.Qualified(HISTORY, "x");
  static final Field HISTORY_Y = new Field.Qualified(HISTORY, "y");
  static final Field FILE = new Field.Qualified(FILES, "photo");
  static final long START = 1_700_000_000_000L;

  static final Table TABLE =
      Table.of(
              1,
              "default",
              "things",
              List.of(),
              new KeyLayout(new KeyLayout.Hash(8, List.of(ID)), parts(ID)),
              1)
          .withFields(
              List.of(
                  new Column(1, "id", Type.BIGINT),
                  new Column(2, "amount", Type.BIGINT),
                  new Column(3, "label", Type.VARCHAR),
                  new Column(4, "revision", Type.BIGINT),
                  new Column(5, "time", Type.BIGINT)),
              families(3, null));

  private Fixtures() {}

  static List<Family> families(int historyVersions, Long historyTtl) {
    return List.of(
        new Family(HISTORY, "history", Type.BIGINT, historyVersions, historyTtl),
        new Family(FILES, "files", Type.VARCHAR, null, null));
  }

  static List<KeyLayout.Part> parts(Field field) {
    return List.of(new KeyLayout.Part(field, false));
  }

  static TableOptions ttl(Long millis, Field column) {
    return new TableOptions(
        millis, column, 1, null, 1000, null, SourceOptions.Format.JSON, null, false);
  }

  static Index active(long id, IndexLayout layout) {
    return new Index(id, "index" + id, Index.State.ACTIVE, Index.State.ACTIVE, layout);
  }

  /** Beside its rows, on the amount. */
  static Index localIndex(long id) {
    return active(
        id, new IndexLayout.Sorted(new KeyLayout(null, parts(AMOUNT)), List.of(HISTORY_X), 1));
  }

  /** Repartitioned by the label. */
  static Index hashedIndex(long id, int partitions) {
    KeyLayout key = new KeyLayout(new KeyLayout.Hash(32, List.of(LABEL)), parts(LABEL));
    return active(id, new IndexLayout.Sorted(key, List.of(AMOUNT), partitions));
  }

  /** Partitioned by the amount, and by the time in slots of 50 ms. */
  static Index searchIndex(long id, Long ttlMillis) {
    return active(
        id,
        new IndexLayout.Search(
            List.of(
                new IndexLayout.SearchColumn(AMOUNT, null),
                new IndexLayout.SearchColumn(HISTORY_Y, null)),
            List.of(new IndexLayout.PartitionKey(AMOUNT, 0)),
            4,
            new TimePartitioning(TIME, TimeUnit.MILLISECONDS, 0, START, 50, ttlMillis, 100)));
  }

  /** A merge without a timestamp of its own; fields and values alternate. */
  static Mutation.Put put(long id, long now, Object... fieldsAndValues) {
    List<Mutation.Cell> cells = new ArrayList<>();
    for (int i = 0; i < fieldsAndValues.length; i += 2) {
      cells.add(new Mutation.Cell((Field) fieldsAndValues[i], fieldsAndValues[i + 1]));
    }
    return new Mutation.Put(
        List.of(id), cells, Mutation.Mode.MERGE, new Mutation.Stamp(now, false));
  }

  static Expression literal(long value) {
    return new Expression.Literal(value, Type.BIGINT);
  }

  static Expression call(Operator operator, Type type, Field field, long value) {
    return new Expression.Call(
        operator, List.of(new Expression.Reference(field, Type.BIGINT), literal(value)), type);
  }

  static PartitionQuery select(
      Table table, Access access, long now, Long asOf, List<Field> fields) {
    List<Expression> columns =
        fields.stream()
            .<Expression>map(field -> new Expression.Reference(field, table.typeOf(field)))
            .toList();
    Output output = new Output.Rows(columns, List.of(), null, Integer.MAX_VALUE);
    return new PartitionQuery(access, Condition.ALL, output, now, asOf, List.of(), 1L << 30);
  }
}
