/** A SELECT with its names resolved. It says what to compute; the planner decides how. */
@NullMarked
package dev.halite.sql.select;

import org.jspecify.annotations.NullMarked;
