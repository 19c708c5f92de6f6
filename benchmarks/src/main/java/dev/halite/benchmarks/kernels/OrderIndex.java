package dev.halite.benchmarks.kernels;

import dev.halite.benchmarks.datasets.Order;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.TextStatistics;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Domain;
import dev.halite.plan.predicates.Range;
import dev.halite.plan.text.Analyzers;
import dev.halite.plan.text.SearchText;
import dev.halite.plan.text.TextColumn;
import dev.halite.serdes.entries.Entry;
import dev.halite.serdes.entries.EntryCodec;
import dev.halite.serdes.keys.KeyCodec;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.stores.search.SearchStore;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One partition of a search index of orders, and the queries of the side-by-side comparison. */
public final class OrderIndex implements AutoCloseable {
  private static final Column ID = new Column(1, "id", Type.BIGINT);
  private static final Column STORE = new Column(2, "storeId", Type.VARCHAR);
  private static final Column PRICE = new Column(3, "price", Type.BIGINT);
  private static final Column TIME = new Column(4, "orderTime", Type.TIMESTAMP);
  private static final Column NOTE = new Column(5, "note", Type.VARCHAR);
  private static final Column GOODS = new Column(6, "goodsId", Type.VARCHAR);
  private static final Column STATUS = new Column(8, "status", Type.VARCHAR);
  private static final List<Column> INDEXED =
      List.of(STORE, GOODS, PRICE, new Column(7, "quantity", Type.BIGINT), STATUS, TIME, NOTE);
  private static final Table TABLE =
      Table.of(
          1,
          "default",
          "orders",
          Stream.concat(Stream.of(ID), INDEXED.stream()).toList(),
          new KeyLayout(null, List.of(new KeyLayout.Part(ID.field(), false))),
          1);
  private static final KeyCodec KEYS = new KeyCodec(TABLE, TABLE.key());
  private static final Aggregate COUNT =
      new Aggregate(Aggregate.Kind.COUNT, null, false, Type.BIGINT);

  private final SearchStore store;
  private long offset;

  /** A record of the entry topic. */
  public record EntryRecord(byte[] key, byte[] value) {
    public static EntryRecord of(Order order) {
      List<@Nullable Object> values =
          Arrays.asList(
              order.storeId(),
              order.goodsId(),
              order.price(),
              order.quantity(),
              order.status(),
              Instant.ofEpochMilli(order.orderTime()),
              order.note());
      byte[] key = KEYS.encode(List.of(order.id()));
      return new EntryRecord(
          new EntryCodec.SearchKey(TimePartitioning.CATCH_ALL, key).encode(),
          EntryCodec.encode(new Entry(values, null, Entry.NEVER)));
    }
  }

  public OrderIndex(Path folder, StoreResources resources) {
    List<IndexLayout.SearchColumn> columns =
        INDEXED.stream()
            .map(
                column ->
                    new IndexLayout.SearchColumn(
                        column.field(), column.equals(NOTE) ? Analyzers.DEFAULT : null))
            .toList();
    IndexLayout layout = new IndexLayout.Search(columns, List.of(), 1, null);
    Index index = new Index(2, "idx", Index.State.ACTIVE, Index.State.ACTIVE, layout);
    store = SearchStore.open(StoreLocation.of(folder), resources, Clock.systemUTC(), TABLE, index);
    offset = store.durableOffset().orElse(-1) + 1;
  }

  public void apply(EntryRecord record) {
    store.restore(offset++, record.key(), record.value());
  }

  public PartitionResult count(String storeId, long lowPrice, long highPrice) {
    Condition filter =
        new Condition.AllOf(
            List.of(between(STORE, storeId, storeId), between(PRICE, lowPrice, highPrice)));
    return ask(filter, new Output.Groups(List.of(), List.of(COUNT)), List.of());
  }

  public PartitionResult newest(String storeId) {
    return ask(between(STORE, storeId, storeId), first(20, reference(TIME)), List.of());
  }

  public TextStatistics statistics(String words) {
    Output output = new Output.Statistics(List.of(matchOf(words)));
    return ask(Condition.ALL, output, List.of()).statistics().get(0);
  }

  public PartitionResult best(TextStatistics totals) {
    return ask(
        new Condition.Matching(totals.search(), false),
        first(10, new Expression.Score(totals.search())),
        List.of(totals));
  }

  public PartitionResult bestWithFacets(TextStatistics totals) {
    Output.Rows rows = first(10, new Expression.Score(totals.search()));
    return ask(
        new Condition.Matching(totals.search(), false),
        new Output.Counted(rows, List.of(reference(STORE), reference(GOODS), reference(STATUS))),
        List.of(totals));
  }

  public PartitionResult salesByStore(Instant from, Instant to) {
    Aggregate sum = new Aggregate(Aggregate.Kind.SUM, reference(PRICE), false, Type.BIGINT);
    Output output = new Output.Groups(List.of(reference(STORE)), List.of(COUNT, sum));
    return ask(between(TIME, from, to), output, List.of());
  }

  @Override
  public void close() {
    store.close();
  }

  private PartitionResult ask(Condition filter, Output output, List<TextStatistics> statistics) {
    return store.query(
        TABLE,
        new PartitionQuery(
            Access.Search.EVERYTHING, filter, output, 0, null, statistics, Long.MAX_VALUE),
        Deadline.after(Duration.ofMinutes(1)));
  }

  private static Output.Rows first(int limit, Expression descending) {
    List<SortKey> order = List.of(new SortKey(descending, true), new SortKey(reference(ID), false));
    return new Output.Rows(List.of(), order, null, limit);
  }

  private static Condition between(Column column, Object low, Object high) {
    return new Condition.Within(reference(column), Domain.of(new Range(low, true, high, true)));
  }

  private static Expression.Match matchOf(String words) {
    return new Expression.Match(
        List.of(new TextColumn(NOTE.field(), List.of(), Analyzers.DEFAULT, true, 1)),
        SearchText.of(words));
  }

  private static Expression.Reference reference(Column column) {
    return new Expression.Reference(column.field(), column.type());
  }
}
