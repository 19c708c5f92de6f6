/**
 * Decides how a SELECT is answered. The {@link dev.halite.sql.planning.Planner} works out a {@link
 * dev.halite.sql.planning.AccessPath} for the table and for each index, and takes the best. Every
 * path gives the same rows, since the partitions apply the whole condition; all that is estimated
 * here is how little each one reads.
 */
@NullMarked
package dev.halite.sql.planning;

import org.jspecify.annotations.NullMarked;
