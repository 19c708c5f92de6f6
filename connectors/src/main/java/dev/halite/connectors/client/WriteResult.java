package dev.halite.connectors.client;

import java.util.List;

/**
 * The reply to a body of rows. Each line is accepted or rejected alone.
 *
 * @param rejected the rejected lines, up to the first 100,000
 * @param moreRejected the count of those beyond them
 */
public record WriteResult(long accepted, List<Rejection> rejected, long moreRejected) {
  /** A line of the body, counted from 1, that was not written. */
  public record Rejection(int line, String reason) {}
}
