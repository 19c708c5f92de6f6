/**
 * {@code pg_catalog} and {@code information_schema}: a database as PostgreSQL's clients look at it.
 */
@NullMarked
package dev.halite.postgres.catalog;

import org.jspecify.annotations.NullMarked;
