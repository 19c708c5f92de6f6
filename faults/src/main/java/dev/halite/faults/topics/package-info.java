/** Reads the cluster's own topics straight from Kafka, without asking a node. */
@NullMarked
package dev.halite.faults.topics;

import org.jspecify.annotations.NullMarked;
