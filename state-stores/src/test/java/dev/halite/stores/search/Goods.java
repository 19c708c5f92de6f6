package dev.halite.stores.search;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.text.SearchText;
import dev.halite.plan.text.TextColumn;
import dev.halite.serdes.entries.Entry;
import dev.halite.serdes.entries.EntryCodec;
import dev.halite.serdes.keys.KeyCodec;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A table with a column of each type, and the records of its search index. */
final class Goods {
  static final Instant START = Instant.ofEpochMilli(1_700_000_000_000L);
  static final long INTERVAL = 10_000;
  static final Column SHOP = new Column(1, "shop", Type.VARCHAR);
  static final Column ID = new Column(2, "id", Type.BIGINT);
  static final Column TIME = new Column(3, "time", Type.TIMESTAMP);
  static final Column INFO = new Column(4, "info", Type.VARCHAR);
  static final Column AMOUNT = new Column(5, "amount", Type.BIGINT);
  static final List<Column> INDEXED =
      List.of(
          TIME,
          INFO,
          AMOUNT,
          SHOP,
          new Column(6, "weight", Type.DOUBLE),
          new Column(7, "price", Type.decimal(8, 2)),
          new Column(8, "debt", Type.decimal(38, 4)),
          new Column(9, "sold", Type.BOOLEAN),
          new Column(10, "day", Type.DATE),
          new Column(11, "hour", Type.TIME),
          new Column(12, "code", Type.VARBINARY),
          new Column(13, "extra", Type.JSON));
  static final List<Column> COLUMNS = Stream.concat(INDEXED.stream(), Stream.of(ID)).toList();
  static final Table TABLE =
      Table.of(
          1,
          "default",
          "goods",
          COLUMNS,
          new KeyLayout(
              new KeyLayout.Hash(8, List.of(SHOP.field())),
              List.of(
                  new KeyLayout.Part(SHOP.field(), false), new KeyLayout.Part(ID.field(), true))),
          1);
  static final TimePartitioning ROLLING =
      new TimePartitioning(
          TIME.field(),
          TimeUnit.MILLISECONDS,
          2 * INTERVAL,
          START.toEpochMilli() - 2 * INTERVAL,
          INTERVAL,
          4 * INTERVAL,
          INTERVAL);

  private static final KeyCodec KEYS = new KeyCodec(TABLE, TABLE.key());

  private Goods() {}

  static Index index(TimePartitioning time) {
    return index(time, "english");
  }

  static Index index(TimePartitioning time, String analyzer) {
    List<IndexLayout.SearchColumn> columns =
        INDEXED.stream()
            .map(
                column ->
                    new IndexLayout.SearchColumn(
                        column.field(), column.equals(INFO) ? analyzer : null))
            .toList();
    return new Index(
        2,
        "idx",
        Index.State.ACTIVE,
        Index.State.ACTIVE,
        new IndexLayout.Search(columns, List.of(), 1, time));
  }

  static String shopOf(long id) {
    return "shop " + id % 7;
  }

  static byte[] key(long slot, long id) {
    return new EntryCodec.SearchKey(slot, KEYS.encode(List.of(shopOf(id), id))).encode();
  }

  static Entry entry(long id, Instant time, String info, Long amount) {
    List<Object> values = Arrays.asList(new Object[INDEXED.size()]);
    values.set(0, time);
    values.set(1, info);
    values.set(2, amount);
    values.set(3, shopOf(id));
    return new Entry(values, null, Entry.NEVER);
  }

  static Expression.Reference reference(Column column) {
    return new Expression.Reference(column.field(), column.type());
  }

  static PartitionQuery query(Access access, Condition filter, Output output, long now) {
    return new PartitionQuery(access, filter, output, now, null, List.of(), Long.MAX_VALUE);
  }

  static Expression.Match match(String search) {
    return new Expression.Match(
        List.of(new TextColumn(INFO.field(), List.of(), "english", true, 1)),
        SearchText.of(search));
  }
}
