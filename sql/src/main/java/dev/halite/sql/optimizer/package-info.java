/**
 * Rewrites a bound plan into one that gives the same rows with less work: subqueries become joins,
 * conditions move towards the tables, and joins are ordered by their estimated sizes.
 */
@NullMarked
package dev.halite.sql.optimizer;

import org.jspecify.annotations.NullMarked;
