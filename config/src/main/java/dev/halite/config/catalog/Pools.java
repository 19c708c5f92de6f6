package dev.halite.config.catalog;

import dev.halite.config.indexes.Index;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides which pool a new table or index joins, and where in it. An object keeps its place for
 * life, and a pool lasts until its last tenant has gone. An object without a {@link Tenancy} has a
 * pool of its own, which has the object's id.
 *
 * <p>Each pool of tables has its own pools of indexes, so a fault in one pool reaches no other.
 */
public final class Pools {
  private final Catalog catalog;
  private final int shards;

  /** A tenant, and how many shards it takes. */
  private record Tenant(Tenancy tenancy, int partitions) {}

  /** {@code shards} is the size of a new pool; with 0, every object gets a pool of its own. */
  public Pools(Catalog catalog, int shards) {
    this.catalog = catalog;
    this.shards = shards;
  }

  /** Returns the table with its earlier tenancies, and with one for each new object that fits. */
  public Table place(Table table) {
    Table previous = catalog.findTable(table.id()).orElse(null);
    Map<Long, Tenancy> tenancies =
        new HashMap<>(previous == null ? Map.of() : previous.tenancies());
    if (previous == null && mayShare(table)) {
      tenancies.put(table.id(), placeAmong(pooledTables(), table.partitions(), shards));
    }
    Tenancy home = tenancies.get(table.id());
    List<Index> unplaced =
        table.storedIndexes().stream()
            .filter(index -> index.hasTopic() && !index.ownPool())
            .filter(index -> previous == null || previous.findIndex(index.id()).isEmpty())
            .toList();
    for (Index index : unplaced) {
      int partitions = index.layout().partitions();
      if (home != null && partitions <= home.shards()) {
        List<Tenant> neighbours = pooledIndexes(home.pool(), table.withTenancies(tenancies));
        tenancies.put(index.id(), placeAmong(neighbours, partitions, home.shards()));
      }
    }
    return table.withTenancies(Map.copyOf(tenancies));
  }

  /** A document database runs its users' functions, which can hold a thread for seconds. */
  private boolean mayShare(Table table) {
    return table.partitions() <= shards
        && !table.options().ownPool()
        && table.options().documents() == null;
  }

  private List<Tenant> pooledTables() {
    return catalog.runningTables().stream()
        .flatMap(table -> tenantOf(table, table.id(), table.partitions()))
        .toList();
  }

  /** The indexes of a pool's tables, with {@code changed} in place of its earlier version. */
  private List<Tenant> pooledIndexes(long tablePool, Table changed) {
    return Stream.concat(
            catalog.tablesIn(tablePool).stream().filter(table -> table.id() != changed.id()),
            Stream.of(changed))
        .flatMap(
            table ->
                table.storedIndexes().stream()
                    .filter(Index::hasTopic)
                    .flatMap(index -> tenantOf(table, index.id(), index.layout().partitions())))
        .toList();
  }

  private static Stream<Tenant> tenantOf(Table table, long id, int partitions) {
    return table.tenancyOf(id).map(tenancy -> new Tenant(tenancy, partitions)).stream();
  }

  /** Joins the newest open pool of a size, in the shards that hold the fewest partitions. */
  private Tenancy placeAmong(List<Tenant> tenants, int partitions, int size) {
    long pool =
        tenants.stream()
            .map(Tenant::tenancy)
            .filter(each -> each.shards() == size && !catalog.logs().isClosed(each.pool()))
            .mapToLong(Tenancy::pool)
            .max()
            .orElseGet(catalog::newId);
    int[] load = new int[size];
    for (Tenant tenant : tenants) {
      if (tenant.tenancy().pool() == pool) {
        shardsOf(tenant.tenancy(), tenant.partitions()).forEach(shard -> load[shard]++);
      }
    }
    return IntStream.range(0, size)
        .mapToObj(first -> new Tenancy(pool, size, first))
        .min(Comparator.comparingInt(each -> shardsOf(each, partitions).map(s -> load[s]).sum()))
        .orElseThrow();
  }

  private static IntStream shardsOf(Tenancy tenancy, int partitions) {
    return IntStream.range(0, partitions).map(tenancy::shardOf);
  }
}
