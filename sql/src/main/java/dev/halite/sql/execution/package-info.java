/**
 * Runs a planned SELECT from the node that took the request: asks the partitions, merges their
 * answers and cuts them into pages. Nothing is kept between requests; a cursor holds all that the
 * next page needs.
 */
@NullMarked
package dev.halite.sql.execution;

import org.jspecify.annotations.NullMarked;
