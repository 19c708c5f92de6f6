/**
 * The interfaces by which another data model runs its own code in a table's task, to check each
 * write and compute index entries. The task keeps a {@link dev.halite.plan.rules.Tally} for each
 * partition key of such a table.
 */
@NullMarked
package dev.halite.plan.rules;

import org.jspecify.annotations.NullMarked;
