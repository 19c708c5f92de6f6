/**
 * The work that one partition does for a query. A {@link dev.halite.plan.partition.PartitionQuery}
 * is plain data, so it can travel to another node: a way to reach rows, a filter, and what to make
 * of the rows that pass. A store feeds those rows to a {@link dev.halite.plan.partition.Collector},
 * which keeps the first of an order or folds them into groups.
 */
@NullMarked
package dev.halite.plan.partition;

import org.jspecify.annotations.NullMarked;
