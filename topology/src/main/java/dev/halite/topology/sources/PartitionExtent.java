package dev.halite.topology.sources;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a partition of a user's topic held, at a time or just after it.
 *
 * @param end the high watermark
 * @param tombstoneLife null if the topic is not compacted, or if this node may not ask
 */
record PartitionExtent(long time, long start, long end, @Nullable Duration tombstoneLife) {}
