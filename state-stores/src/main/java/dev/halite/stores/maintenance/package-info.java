/**
 * The work that a table's task does between mutations, in steps that end at a deadline. It runs on
 * the task's own thread and sees its uncommitted changes, so nothing races.
 */
@NullMarked
package dev.halite.stores.maintenance;

import org.jspecify.annotations.NullMarked;
