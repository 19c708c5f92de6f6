/**
 * A client of the Confluent Schema Registry's REST protocol: the few calls that Halite needs, and
 * the schemas that they return.
 */
@NullMarked
package dev.halite.serdes.registry;

import org.jspecify.annotations.NullMarked;
