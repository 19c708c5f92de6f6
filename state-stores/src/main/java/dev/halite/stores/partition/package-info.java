/**
 * The interfaces of the stores, and the types that they share. Stores know nothing of Kafka: they
 * see a log as offsets, keys and values.
 */
@NullMarked
package dev.halite.stores.partition;

import org.jspecify.annotations.NullMarked;
