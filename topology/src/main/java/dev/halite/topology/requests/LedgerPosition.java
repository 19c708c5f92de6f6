package dev.halite.topology.requests;

/**
 * A point in the index entries that a table's partition has sent.
 *
 * @param tenure differs for each time that a task becomes the partition's owner
 * @param commit the number of that owner's commits
 */
public record LedgerPosition(long tenure, long commit) {}
