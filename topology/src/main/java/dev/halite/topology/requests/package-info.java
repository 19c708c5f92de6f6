/**
 * What one node asks of a pipeline's partitions, on itself or on another node, and what they
 * answer.
 */
@NullMarked
package dev.halite.topology.requests;

import org.jspecify.annotations.NullMarked;
