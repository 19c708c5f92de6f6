package dev.halite.sql.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.keys.Placement;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Coercion;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.sql.execution.ModelPartition.Stored;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The table {@code t} on partitions that are plain lists. Unlike real stores, it can hold an index
 * that lags or a cell that has expired for as long as a test likes.
 */
public final class ModelCluster implements Partitions {
  private final Supplier<Table> definition;
  private final List<Stored> rows = new ArrayList<>();
  private final List<Stored> entries = new ArrayList<>();

  /** The partitions of each call so far. */
  public final List<Set<Integer>> calls = new ArrayList<>();

  public long rowsSent;
  public Long recordsBehind;
  public List<Sizes> sizes = List.of();
  public Runnable whileWaiting = () -> {};

  /** Set during a query that has no reason to ask for anything but rows. */
  public boolean rowsOnly;

  public ModelCluster(Supplier<Table> definition) {
    this.definition = definition;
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
    read.remove(definition.get().findColumn(column).orElseThrow().field());
    rows.add(new Stored(rowOf(values), read));
    entries.add(new Stored(rowOf(values), read));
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
    assertThat(rowsOnly).as("A query needs no sizes.").isFalse();
    return sizes;
  }

  @Override
  public Map<String, Long> qualifiers(Table table, Family family, Deadline deadline) {
    assertThat(rowsOnly).as("A query needs no qualifiers.").isFalse();
    return Map.of("zip", 1L, "city", 2L);
  }

  @Override
  public void awaitFresh(Table table, Deadline deadline) {
    assertThat(rowsOnly).as("Only a fresh query waits.").isFalse();
    whileWaiting.run();
  }

  private Map<Field, Object> rowOf(Object... values) {
    Map<Field, Object> row = new HashMap<>();
    for (int i = 0; i < values.length; i++) {
      Column column = definition.get().columns().get(i);
      row.put(column.field(), Coercion.toType(values[i], column.type()));
    }
    return row;
  }
}
