package dev.halite.serdes.events;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.ValueJson;

/** Bounds the memory and the depth of the tree that one binary payload is read into. */
public final class TreeBudget {
  private static final long CHARACTER_BYTES = 2;
  private static final long LOGICAL_VALUE_BYTES = 64;
  private static final long MOST_PRINTED_ZEROS = 1000;

  private final Budget budget = Budget.ofRecord();
  private int depth;

  /** The memory for a name in JSON text, which repeats it for each value, unlike a tree. */
  public static long printedBytes(String name) {
    return CHARACTER_BYTES * ValueJson.of(name).text().length();
  }

  /** The memory for a time, or for a decimal of this scale, whose text may be padded with zeros. */
  public static long logicalValueBytes(int scale) {
    return LOGICAL_VALUE_BYTES
        + CHARACTER_BYTES * Math.min(Math.abs((long) scale), MOST_PRINTED_ZEROS);
  }

  /** Accounts for memory before it is allocated. Throws LIMIT_EXCEEDED. */
  public void claim(long bytes) {
    budget.claim(bytes);
  }

  /** Enters an object or an array. Throws LIMIT_EXCEEDED. */
  public void descend() {
    if (++depth > PayloadReader.MOST_DEPTH) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "Its nesting is deeper than the limit of %d levels.", PayloadReader.MOST_DEPTH);
    }
  }

  public void ascend() {
    depth--;
  }
}
