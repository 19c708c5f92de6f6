package dev.halite.sql.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.keys.Placement;
import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Coercion;
import dev.halite.plan.backend.Backend;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.definitions.DefinitionRunner;
import dev.halite.sql.execution.ModelPartition.Stored;
import dev.halite.sql.parsing.ParsedStatement;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.select.Select;
import dev.halite.sql.statements.MemoryCatalog;
import dev.halite.sql.tree.DefinitionStatement;
import dev.halite.sql.tree.QueryStatement;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The table {@code t} on partitions that are plain lists. Unlike real stores, it can hold an index
 * that lags or a cell that has expired for as long as a test likes.
 */
public final class ModelCluster implements Partitions {
  public static final long CREATED = Instant.parse("2024-03-01T00:00:00Z").toEpochMilli();

  private final List<Stored> rows = new ArrayList<>();
  private final List<Stored> entries = new ArrayList<>();
  private final ModelCatalog catalog = new ModelCatalog();

  /** The partitions of each call so far. */
  public final List<Set<Integer>> calls = new ArrayList<>();

  public long rowsSent;
  public long now = CREATED;
  public long maxBytes = 64 << 20;
  public Duration timeLimit = Duration.ofMinutes(1);
  public StatementRequest.Scope scope = StatementRequest.Scope.GLOBAL;
  public Long recordsBehind;

  public ModelCluster(String... definitions) {
    Arrays.stream(definitions).forEach(this::define);
  }

  public void define(String sql) {
    new DefinitionRunner(
            new Backend(catalog, this, null, new MemoryCatalog()),
            Clock.fixed(Instant.ofEpochMilli(now), ZoneOffset.UTC))
        .run((DefinitionStatement) ParsedStatement.of(sql).tree(), request(sql, 1, null));
  }

  public Table table() {
    return catalog.current().table("default", "t");
  }

  /** Adds a row and its entries. Values are in the order of the columns. */
  public void insert(Object... values) {
    insertRow(values);
    insertEntry(values);
  }

  /** Adds a row that repartitioned indexes have not heard of. */
  public void insertRow(Object... values) {
    rows.add(new Stored(rowOf(values), rowOf(values)));
  }

  /** Adds an entry to repartitioned indexes alone. */
  public void insertEntry(Object... values) {
    entries.add(new Stored(rowOf(values), rowOf(values)));
  }

  /** Adds a row in which one cell has expired but has not been swept. */
  public void insertExpired(String column, Object... values) {
    Map<Field, Object> read = rowOf(values);
    read.remove(table().findColumn(column).orElseThrow().field());
    rows.add(new Stored(rowOf(values), read));
    entries.add(new Stored(rowOf(values), read));
  }

  public Select bind(String sql, long boundNow) {
    ParsedStatement parsed = ParsedStatement.of(sql);
    return new Binder(List.of(), boundNow, Budget.unlimited())
        .select(((QueryStatement) parsed.tree()).select(), table());
  }

  public StatementResult page(String sql, int pageSize, String cursor) {
    Select select = bind(sql, SelectRunner.nowOf(cursor).orElse(now));
    return new SelectRunner(this).run(select, request(sql, pageSize, cursor), now);
  }

  public StatementResult run(String sql) {
    return page(sql, 10_000, null);
  }

  /** The rows of all pages. */
  public List<List<Object>> rows(String sql, int pageSize) {
    List<List<Object>> all = new ArrayList<>();
    String cursor = null;
    do {
      StatementResult page = page(sql, pageSize, cursor);
      assertThat(page.rows().size()).isLessThanOrEqualTo(pageSize);
      all.addAll(page.rows());
      cursor = page.cursor();
    } while (cursor != null);
    return all;
  }

  /** The first column of all pages. */
  public List<Object> column(String sql, int pageSize) {
    return rows(sql, pageSize).stream().map(row -> row.get(0)).toList();
  }

  public List<String> explain(String sql, boolean analyze) {
    return new SelectRunner(this)
        .explain(bind(sql, now), request(sql, 100, null), now, analyze).rows().stream()
            .map(row -> (String) row.get(0))
            .toList();
  }

  @Override
  public Answers query(
      Table table,
      Index index,
      Map<Integer, PartitionQuery> queries,
      boolean allowStale,
      Deadline deadline) {
    calls.add(Set.copyOf(queries.keySet()));
    Placement placement = index == null ? table.placement() : table.placementOf(index);
    Map<Integer, List<Stored>> contents =
        (index == null ? rows : entries)
            .stream()
                .collect(Collectors.groupingBy(row -> placement.partitionOf(row.placed()::get)));
    Map<Integer, PartitionResult> results = new HashMap<>();
    queries.forEach(
        (partition, query) ->
            results.put(
                partition,
                new ModelPartition(table, index, query)
                    .run(contents.getOrDefault(partition, List.of()))));
    results.values().forEach(result -> rowsSent += result.rows().size());
    return new Answers(results, recordsBehind);
  }

  @Override
  public List<Sizes> sizes(Table table, Index index, Deadline deadline) {
    throw new AssertionError("A query needs no sizes.");
  }

  @Override
  public Map<String, Long> qualifiers(Table table, Family family, Deadline deadline) {
    throw new AssertionError("A query needs no qualifiers.");
  }

  @Override
  public void awaitFresh(Table table, Deadline deadline) {
    throw new AssertionError("Waiting comes before the query.");
  }

  private Map<Field, Object> rowOf(Object... values) {
    Map<Field, Object> row = new HashMap<>();
    for (int i = 0; i < values.length; i++) {
      Column column = table().columns().get(i);
      row.put(column.field(), Coercion.toType(values[i], column.type()));
    }
    return row;
  }

  private StatementRequest request(String sql, int pageSize, String cursor) {
    return new StatementRequest(
        sql,
        List.of(),
        "default",
        false,
        Writes.Ack.VISIBLE,
        null,
        pageSize,
        cursor,
        scope,
        false,
        Deadline.after(timeLimit),
        maxBytes,
        Permissions.EVERYTHING);
  }
}
