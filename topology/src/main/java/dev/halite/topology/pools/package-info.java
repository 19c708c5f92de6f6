/**
 * The shards of shared pools. A shard is the task of one partition of a pool's topics. It hands
 * each record to the task of its tenant, which is the same task that runs alone in a pool of one.
 */
@NullMarked
package dev.halite.topology.pools;

import org.jspecify.annotations.NullMarked;
