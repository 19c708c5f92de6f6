package dev.halite.stores.partition;

import java.util.List;

/**
 * Examples of what keeps a shadow from replacing its table, each as a sentence.
 *
 * @param losses rows that could not be copied
 * @param collisions rows that have one new key now. The original's partitions send in no common
 *     order, so a row that has left the key may still be among them.
 */
public record CopyFaults(List<String> losses, List<String> collisions) {
  /** The most examples of each kind in one partition. */
  public static final int MOST = 3;

  public static final CopyFaults NONE = new CopyFaults(List.of(), List.of());
}
