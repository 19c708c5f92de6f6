package dev.halite.topology.routing;

import dev.halite.topology.requests.PartitionResponse;
import org.jspecify.annotations.Nullable;

/**
 * A partition's answer, and who gave it.
 *
 * @param recordsBehind set if it came from a copy that is not current
 */
public record RoutedResponse(PartitionResponse answer, String node, @Nullable Long recordsBehind) {}
