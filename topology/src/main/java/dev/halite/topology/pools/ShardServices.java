package dev.halite.topology.pools;

import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.topology.barriers.Barriers;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.catalog.LostLogEnds;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.streams.PartitionTask;
import org.jspecify.annotations.Nullable;

/** What the shards of all pools on a node need. */
public record ShardServices(
    KafkaClients kafka,
    TopicNames names,
    CatalogLog catalog,
    Barriers barriers,
    LostLogEnds lostEnds,
    TenantOpener tenants) {
  /** Opens the task of one partition of a table or, if one is given, of an index. */
  public interface TenantOpener {
    PartitionTask open(Table table, @Nullable Index index, int partition, StoreLocation location);
  }
}
