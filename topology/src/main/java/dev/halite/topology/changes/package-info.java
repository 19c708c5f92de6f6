/**
 * Publishes CHANGE_TOPICs. A table's task logs its changed rows to an internal topic, and a
 * separate pipeline publishes them, so a broken topic or registry never stalls the table.
 */
@NullMarked
package dev.halite.topology.changes;

import org.jspecify.annotations.NullMarked;
