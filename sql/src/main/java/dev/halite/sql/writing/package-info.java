/**
 * UPSERT, UPDATE and DELETE. Every value is checked before the first mutation is sent; conditions
 * travel in the mutations, and the task that owns a row decides them.
 */
@NullMarked
package dev.halite.sql.writing;

import org.jspecify.annotations.NullMarked;
