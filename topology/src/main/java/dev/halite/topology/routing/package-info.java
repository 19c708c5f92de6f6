/**
 * Finds the partitions that a request is for, and asks them: on this node by interactive query, and
 * on each other node by one call.
 */
@NullMarked
package dev.halite.topology.routing;

import org.jspecify.annotations.NullMarked;
