/** Keeps users' requests within a node's threads and memory. */
@NullMarked
package dev.halite.server.limits;

import org.jspecify.annotations.NullMarked;
