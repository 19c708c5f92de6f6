/**
 * The functions, casts, operators and column names that PostgreSQL's clients expect. Each is made
 * of the engine's own expressions.
 */
@NullMarked
package dev.halite.postgres.dialect;

import org.jspecify.annotations.NullMarked;
