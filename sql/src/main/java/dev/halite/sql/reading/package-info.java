/**
 * Runs SELECT for clients, a page at a time, and for other statements, to the end. One row can also
 * be read by its key, without SQL.
 */
@NullMarked
package dev.halite.sql.reading;

import org.jspecify.annotations.NullMarked;
