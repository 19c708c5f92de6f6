package dev.halite.stores.partition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One chunk of a partition's rows, for a backup.
 *
 * @param batches mutations that put the rows back when they are applied in order, as batches of the
 *     mutation topic
 * @param rows the number of rows that exist, not counting those that are only tombstones
 * @param next the row key at which the next chunk starts, or null at the partition's end
 */
public record RowCopy(List<byte[]> batches, long rows, byte @Nullable [] next) {}
