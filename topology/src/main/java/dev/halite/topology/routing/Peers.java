package dev.halite.topology.routing;

import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Carries bytes to another node's {@code Node.answerPeer}, and its reply back. */
public interface Peers {
  /**
   * The future fails if the node cannot be reached, refuses the call or does not reply in time.
   * Cancelling the future stops that node's work.
   */
  CompletableFuture<byte[]> call(URI node, byte[] request, Duration timeout);
}
