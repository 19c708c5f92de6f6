package dev.halite.plan.expressions;

import dev.halite.config.values.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function, applied.
 *
 * @param arguments those that are read from each row; none for {@code COUNT(*)}
 * @param order the order in which an aggregate that lists its values lists them
 * @param keepsRowOrder whether values that tie in that order stay in the order of their rows, which
 *     is only meaningful for a single stream of rows. Otherwise they are listed by value.
 * @param filter the condition that a row must meet, if {@link #filtered} could not put it into the
 *     argument
 */
public record Aggregate(
    Kind kind,
    List<Expression> arguments,
    boolean distinct,
    List<SortKey> order,
    boolean keepsRowOrder,
    @Nullable Expression filter,
    Type type) {
  public static final Aggregate COUNT_ROWS = new Aggregate(Kind.COUNT, null, false, Type.BIGINT);

  public enum Kind {
    COUNT,
    SUM,
    AVG,
    MIN,
    MAX,
    APPROX_COUNT_DISTINCT
  }

  /** An aggregate of one argument, which is null for {@code COUNT(*)}. */
  public Aggregate(Kind kind, @Nullable Expression argument, boolean distinct, Type type) {
    this(
        kind,
        argument == null ? List.of() : List.of(argument),
        distinct,
        List.of(),
        false,
        null,
        type);
  }

  /** The first argument; null for {@code COUNT(*)}. */
  public @Nullable Expression argument() {
    return arguments.isEmpty() ? null : arguments.get(0);
  }

  /** All that is read from a row: the arguments, then the sort keys, then the filter. */
  public List<Expression> expressions() {
    List<Expression> expressions = new ArrayList<>(arguments);
    order.forEach(key -> expressions.add(key.expression()));
    if (filter != null) {
      expressions.add(filter);
    }
    return expressions;
  }

  /** A copy in which each of the {@link #expressions} is replaced, in that order. */
  public Aggregate rewritten(UnaryOperator<Expression> rewrite) {
    return new Aggregate(
        kind,
        arguments.stream().map(rewrite).toList(),
        distinct,
        order.stream()
            .map(key -> new SortKey(rewrite.apply(key.expression()), key.descending()))
            .toList(),
        keepsRowOrder,
        filter == null ? null : rewrite.apply(filter),
        type);
  }
}
