/**
 * The first pipeline: from a user's topic to a table's mutation topic, one Streams application for
 * the sources of each pool, and one for each other source.
 *
 * <p>A source trusts only the positions that it logs itself, in the transaction that carries its
 * mutations. Group offsets expire, outlive a topic that is created again, and run ahead of a record
 * that is being held back. All sources log to one compacted topic, which every node follows, so
 * that any node knows how far any source has come, even one that is not running.
 *
 * <p>{@code SourcePipelines} wires the package. A record passes from {@code SourceConsumer} through
 * {@code PartitionReader} to {@code TableFeed}. In a pool it reaches its reader from {@code
 * PoolConsumer} instead, through an {@code Inbox} that its {@code SourceShard} empties. Statements
 * enter at {@code ClusterSources}.
 */
@NullMarked
package dev.halite.topology.sources;

import org.jspecify.annotations.NullMarked;
