package dev.halite.plan.expressions;

import dev.halite.config.values.Type;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function, applied.
 *
 * @param argument null for {@code COUNT(*)}
 */
public record Aggregate(Kind kind, @Nullable Expression argument, boolean distinct, Type type) {
  public static final Aggregate COUNT_ROWS = new Aggregate(Kind.COUNT, null, false, Type.BIGINT);

  public enum Kind {
    COUNT,
    SUM,
    AVG,
    MIN,
    MAX,
    APPROX_COUNT_DISTINCT
  }
}
