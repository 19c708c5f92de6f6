/**
 * The work that one partition does for a query. A {@link dev.halite.plan.partition.PartitionQuery}
 * is plain data, so it can travel to another node: a way to reach rows, a filter, and the output to
 * compute from the rows that pass. A store feeds those rows to a {@link
 * dev.halite.plan.partition.Collector}, which keeps the first rows of an order or aggregates them
 * into groups.
 */
@NullMarked
package dev.halite.plan.partition;

import org.jspecify.annotations.NullMarked;
