/**
 * The entry point for SQL: {@link dev.halite.sql.statements.Engine} parses a request, checks that
 * the caller may run it, and hands it to the package for its kind of statement.
 */
@NullMarked
package dev.halite.sql.statements;

import org.jspecify.annotations.NullMarked;
