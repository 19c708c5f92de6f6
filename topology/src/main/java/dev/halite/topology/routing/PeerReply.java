package dev.halite.topology.routing;

import dev.halite.config.errors.ErrorCode;
import java.util.Map;

/** The reply to a {@link PeerRequest}. */
sealed interface PeerReply {
  /** The partitions that could answer. */
  record Answered(Map<Integer, RoutedResponse> replies) implements PeerReply {}

  /** The node's share of the partitions. */
  record Described(NodeStatus status) implements PeerReply {}

  /** An error that is the same wherever the request runs. */
  record Failed(ErrorCode code, String message) implements PeerReply {}
}
