/** The RocksDB instance that the tables, or the indexes, in one shard of a pool share. */
@NullMarked
package dev.halite.stores.shards;

import org.jspecify.annotations.NullMarked;
