/**
 * Transactions over tables that have none: new rows are held until the commit, and the rest is
 * refused.
 */
@NullMarked
package dev.halite.postgres.transactions;

import org.jspecify.annotations.NullMarked;
