package dev.halite.plan.expressions;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function, applied.
 *
 * @param arguments those that are read from each row; none for {@code COUNT(*)}
 * @param order the order in which an aggregate that lists its values lists them
 * @param keepsRowOrder whether values that tie in that order stay in the order of their rows, which
 *     is only meaningful for a single stream of rows. Otherwise they are listed by value.
 * @param filter the condition that a row must meet, if {@link #filtered} could not put it into the
 *     arguments
 * @param rank which of the sorted values a percentile or MODE asks for
 */
public record Aggregate(
    Kind kind,
    List<Expression> arguments,
    boolean distinct,
    List<SortKey> order,
    boolean keepsRowOrder,
    @Nullable Expression filter,
    @Nullable Rank rank,
    Type type) {
  public static final Aggregate COUNT_ROWS = new Aggregate(Kind.COUNT, null, false, Type.BIGINT);

  public enum Kind {
    COUNT,
    SUM,
    AVG,
    MIN,
    MAX,
    APPROX_COUNT_DISTINCT,
    VAR_POP,
    VAR_SAMP,
    STDDEV_POP,
    STDDEV_SAMP,
    BOOL_AND,
    BOOL_OR,
    PERCENTILE_CONT,
    PERCENTILE_DISC,
    MODE,
    APPROX_PERCENTILE,
    /** The value, then the key. */
    MIN_BY,
    MAX_BY,
    /** The text, then the separator that precedes it. */
    STRING_AGG,
    JSON_AGG,
    /** The name, then the value. */
    JSON_OBJECT_AGG;

    /** Whether the result lists the values, and so has an order. */
    public boolean lists() {
      return this == STRING_AGG || this == JSON_AGG || this == JSON_OBJECT_AGG;
    }
  }

  /**
   * A place among sorted values, from 0 for the first to 1 for the last. MODE has only a direction.
   */
  public record Rank(double fraction, boolean descending) {}

  /** An aggregate of one argument, which is null for {@code COUNT(*)}. */
  public Aggregate(Kind kind, @Nullable Expression argument, boolean distinct, Type type) {
    this(
        kind,
        argument == null ? List.of() : List.of(argument),
        distinct,
        List.of(),
        false,
        null,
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
        rank,
        type);
  }

  /**
   * The aggregate of only the rows that meet a condition. Its expressions become NULL for the other
   * rows, without being computed, which is enough for an aggregate that skips NULL.
   */
  public Aggregate filtered(Expression condition) {
    if (arguments.isEmpty()) {
      return new Aggregate(kind, onlyIf(condition, Expression.TRUE), false, type);
    }
    Aggregate guarded = rewritten(expression -> onlyIf(condition, expression));
    boolean takesNull = kind == Kind.JSON_AGG || kind == Kind.JSON_OBJECT_AGG;
    Expression kept = takesNull && filter == null ? condition : guarded.filter;
    return new Aggregate(
        kind, guarded.arguments, distinct, guarded.order, keepsRowOrder, kept, rank, type);
  }

  /**
   * A copy that breaks the ties in its order by more keys. It is the same aggregate if that would
   * not matter.
   */
  public Aggregate thenOrderedBy(List<SortKey> keys) {
    return !kind.lists() || distinct
        ? this
        : new Aggregate(
            kind,
            arguments,
            distinct,
            Stream.concat(order.stream(), keys.stream()).toList(),
            keepsRowOrder,
            filter,
            rank,
            type);
  }

  /** A copy that {@link #keepsRowOrder}. DISTINCT values are always listed by value. */
  public Aggregate inRowOrder() {
    return new Aggregate(kind, arguments, distinct, order, !distinct, filter, rank, type);
  }

  public Aggregate withoutDistinct() {
    return new Aggregate(kind, arguments, false, order, keepsRowOrder, filter, rank, type);
  }

  /** A copy that is equal for all ranks of the same values, since one state answers them all. */
  public Aggregate withoutRank() {
    return new Aggregate(kind, arguments, distinct, order, keepsRowOrder, filter, null, type);
  }

  private static Expression onlyIf(Expression condition, Expression value) {
    return new Call(
        Operator.CASE, List.of(condition, value, new Literal(null, value.type())), value.type());
  }
}
