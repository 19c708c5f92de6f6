/**
 * A RocksDB instance that mirrors a compacted log, key for key, and stores the log's offset. Work
 * that Kafka has not committed waits in a {@link dev.halite.stores.logged.WriteBuffer}.
 */
@NullMarked
package dev.halite.stores.logged;

import org.jspecify.annotations.NullMarked;
