/**
 * The schema registry of {@code halite dev}: the core of Confluent's REST protocol, for one process
 * on loopback. Its state is a log of changes in a topic of the embedded broker.
 */
@NullMarked
package dev.halite.server.registry;

import org.jspecify.annotations.NullMarked;
