package dev.halite.plan.expressions;

import org.jspecify.annotations.Nullable;

/** Gives one value of a scan's current row. It is used by one thread. */
@FunctionalInterface
public interface ValueReader {
  @Nullable Object read();
}
