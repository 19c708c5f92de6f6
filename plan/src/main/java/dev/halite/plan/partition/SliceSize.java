package dev.halite.plan.partition;

/**
 * The size of one time partition within a hash partition, or of the whole without time
 * partitioning.
 *
 * @param slot the time slot, or {@code TimePartitioning.CATCH_ALL} for the catch-all and for the
 *     whole
 * @param rows exact, leaving out what has expired
 * @param bytes an estimate of the space on disk and in memory
 */
public record SliceSize(long slot, long rows, long bytes) {}
