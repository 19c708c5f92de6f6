package dev.halite.topology.tasks;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.plan.rules.TableRules;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.stores.partition.IndexStore;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.stores.rows.RowStore;
import dev.halite.stores.search.SearchStore;
import dev.halite.stores.sorted.SortedIndexStore;
import dev.halite.topology.barriers.Barriers;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.catalog.LostLogEnds;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.rejects.OriginalRecords;
import dev.halite.topology.streams.PipelineSpec;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

/** The pipelines that a catalog's tables and repartitioned indexes need. */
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
    List<PipelineSpec> specs = new ArrayList<>();
    for (Table table : definitions.runningTables()) {
      specs.add(of(table, definitions.logs().resumedAt(table.id())));
      table.storedIndexes().stream()
          .filter(Index::hasTopic)
          .forEach(index -> specs.add(of(table, index)));
    }
    return specs;
  }

  private PipelineSpec of(Table table, long resumedAt) {
    return new PipelineSpec(
        PipelineId.of(table),
        names.mutations(table),
        table.partitions(),
        PipelineSpec.Log.CHANGELOG,
        resumedAt == 0 ? "" : "resumed at " + resumedAt,
        (partition, folder) ->
            new TableTask(
                RowStore.open(StoreLocation.of(folder), resources, clock, limits, rules),
                table,
                partition,
                catalog,
                kafka,
                names,
                barriers,
                originals,
                limits,
                lostEnds,
                resumedAt));
  }

  private PipelineSpec of(Table table, Index index) {
    return new PipelineSpec(
        PipelineId.of(table, index),
        names.input(PipelineId.of(table, index)),
        index.layout().partitions(),
        PipelineSpec.Log.INPUT,
        "",
        (partition, folder) -> {
          IndexStore store =
              index.layout() instanceof IndexLayout.Search
                  ? SearchStore.open(StoreLocation.of(folder), resources, clock, table, index)
                  : SortedIndexStore.open(StoreLocation.of(folder), resources, table, index);
          return new IndexTask(
              store, Address.of(table, index), index, partition, kafka, names, barriers, lostEnds);
        });
  }
}
