package dev.halite.topology.tasks;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.plan.rules.TableRules;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.stores.partition.IndexStore;
import dev.halite.stores.rocks.Rocks;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.stores.rows.RowStore;
import dev.halite.stores.search.SearchStore;
import dev.halite.stores.shards.ShardStore;
import dev.halite.stores.sorted.SortedIndexStore;
import dev.halite.topology.barriers.Barriers;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.catalog.LostLogEnds;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.pools.IndexShard;
import dev.halite.topology.pools.ShardServices;
import dev.halite.topology.pools.TableShard;
import dev.halite.topology.rejects.OriginalRecords;
import dev.halite.topology.streams.PartitionTask;
import dev.halite.topology.streams.PipelineSpec;
import java.nio.file.Path;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The pipelines that a catalog's tables and repartitioned indexes need: one for each pool. */
public record StorePipelines(
    KafkaClients kafka,
    TopicNames names,
    CatalogLog catalog,
    LostLogEnds lostEnds,
    Barriers barriers,
    OriginalRecords originals,
    StoreResources resources,
    RecordLimits limits,
    TableRules.Provider rules,
    Clock clock) {
  public List<PipelineSpec> neededBy(Catalog definitions) {
    Map<PipelineId, PipelineSpec> specs = new LinkedHashMap<>();
    for (Table table : definitions.runningTables()) {
      Address.allOf(table)
          .filter(address -> !isAbandoned(address.pipeline(), definitions))
          .forEach(
              address ->
                  specs.computeIfAbsent(
                      address.pipeline(),
                      pool -> specOf(table, address, definitions.logs().resumedAt(pool.id()))));
    }
    return List.copyOf(specs.values());
  }

  /** A closed pool of indexes answers no more. Its tenants are built again elsewhere. */
  private static boolean isAbandoned(PipelineId pool, Catalog definitions) {
    return pool.kind() == PipelineId.Kind.INDEX && definitions.logs().isClosed(pool.id());
  }

  private PipelineSpec specOf(Table table, Address address, long resumedAt) {
    PipelineId pool = address.pipeline();
    Index index = table.findIndex(address.id()).orElse(null);
    return new PipelineSpec(
        pool,
        names.input(pool),
        address.shards(),
        index == null ? PipelineSpec.Log.CHANGELOG : PipelineSpec.Log.INPUT,
        resumedAt == 0 ? "" : "resumed at " + resumedAt,
        (partition, folder) ->
            address.isShared()
                ? openShard(pool, partition, folder, resumedAt)
                : openTask(table, index, partition, StoreLocation.of(folder), resumedAt));
  }

  private PartitionTask openShard(PipelineId pool, int number, Path folder, long resumedAt) {
    ShardServices services =
        new ShardServices(
            kafka,
            names,
            catalog,
            barriers,
            lostEnds,
            (table, index, partition, location) ->
                openTask(table, index, partition, location, resumedAt));
    boolean ofTables = pool.kind() == PipelineId.Kind.TABLE;
    ShardStore store =
        ShardStore.open(
            folder, resources, ofTables ? Rocks.Workload.LOOKUPS : Rocks.Workload.PAGES);
    try {
      return ofTables
          ? new TableShard(pool, number, store, services, resumedAt).opened()
          : new IndexShard(pool, number, store, services).opened();
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  private PartitionTask openTask(
      Table table, @Nullable Index index, int partition, StoreLocation location, long resumedAt) {
    if (index == null) {
      return new TableTask(
          RowStore.open(location, resources, clock, limits, rules),
          table,
          partition,
          catalog,
          kafka,
          names,
          barriers,
          originals,
          limits,
          lostEnds,
          resumedAt);
    }
    IndexStore store =
        index.layout() instanceof IndexLayout.Search
            ? SearchStore.open(location, resources, clock, table, index)
            : SortedIndexStore.open(location, resources, table, index);
    return new IndexTask(
        store, Address.of(table, index), index, partition, kafka, names, barriers, lostEnds);
  }
}
