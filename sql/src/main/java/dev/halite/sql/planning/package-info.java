/**
 * Decides how a SELECT is answered. The {@link dev.halite.sql.planning.Planner} works out an {@link
 * dev.halite.sql.planning.AccessPath} for the table and for each index, and takes the best. Every
 * path gives the same rows, since the partitions apply the whole condition; the planner estimates
 * only how much each path reads.
 */
@NullMarked
package dev.halite.sql.planning;

import org.jspecify.annotations.NullMarked;
