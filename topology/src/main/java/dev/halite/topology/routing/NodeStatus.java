package dev.halite.topology.routing;

/**
 * One node's share of the partitions of tables and indexes.
 *
 * @param restoringPartitions partitions that the node owns, but cannot answer for yet
 * @param lag the records that its restoring and standby copies have yet to apply
 * @param reachable if false, the node is still a member but did not reply, and the counts are 0
 */
public record NodeStatus(
    String url,
    boolean reachable,
    int activePartitions,
    int standbyPartitions,
    int restoringPartitions,
    long lag) {}
