/**
 * DESCRIBE and SHOW, and the entry to the other statements that report on a table without changing
 * it.
 */
@NullMarked
package dev.halite.sql.inspection;

import org.jspecify.annotations.NullMarked;
