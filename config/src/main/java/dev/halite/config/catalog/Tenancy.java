package dev.halite.config.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * The place of a table or an index in a pool that it shares with others. Its partitions lie in
 * consecutive shards, so a shard holds at most one of them.
 *
 * @param pool the pool's id, which names its topics
 * @param shards the number of partitions of the pool's topics
 * @param firstShard the shard of partition 0
 */
public record Tenancy(
    @JsonProperty("pool") long pool,
    @JsonProperty("shards") int shards,
    @JsonProperty("firstShard") int firstShard) {
  public int shardOf(int partition) {
    return (firstShard + partition) % shards;
  }

  /**
   * The inverse of {@link #shardOf}. The tenant may have fewer partitions than the result needs.
   */
  public int partitionIn(int shard) {
    return Math.floorMod(shard - firstShard, shards);
  }
}
