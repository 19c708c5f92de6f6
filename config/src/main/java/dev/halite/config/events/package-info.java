/**
 * What the values in other programs' events mean: the types of Avro, Kafka Connect and Debezium,
 * and the ways in which producers write numbers and times. Sources, the rows route, the sink and
 * {@code load} all read values here, so they agree.
 *
 * <p>An event is a tree, like parsed JSON. A node of the tree is null, {@link
 * dev.halite.config.events.ObjectFields}, a {@code List}, a {@link
 * dev.halite.config.events.LogicalValue}, a {@code Float}, or a value of a column's type.
 *
 * <p>The sink's plugin holds no library but Jackson, so this package uses no other.
 */
@NullMarked
package dev.halite.config.events;

import org.jspecify.annotations.NullMarked;
