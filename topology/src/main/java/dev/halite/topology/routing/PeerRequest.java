package dev.halite.topology.routing;

import dev.halite.topology.kafka.Address;
import dev.halite.topology.requests.PartitionRequest;
import java.util.Set;

/** A call from one node to another. The time limit is relative, as their clocks may differ. */
sealed interface PeerRequest {
  long timeoutMillis();

  /**
   * Asks the partitions of a table or an index that the node has; with {@code copies}, also those
   * that are not current.
   */
  record Ask(
      Address address,
      Set<Integer> partitions,
      PartitionRequest question,
      boolean copies,
      long timeoutMillis)
      implements PeerRequest {}

  /** Asks for the node's share of the partitions. */
  record Describe(long timeoutMillis) implements PeerRequest {}

  /** Waits until the node has read the catalog up to a version. */
  record ReadCatalog(long version, long timeoutMillis) implements PeerRequest {}
}
