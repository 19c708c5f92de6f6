package dev.halite.plan.expressions;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/** One term of an order. NULL is the lowest value, so it comes last when descending. */
public record SortKey(Expression expression, boolean descending) {
  public static List<SortKey> ascending(List<? extends Expression> expressions) {
    return expressions.stream().map(expression -> new SortKey(expression, false)).toList();
  }

  public static List<Expression> expressionsOf(List<SortKey> order) {
    return order.stream().map(SortKey::expression).toList();
  }

  /** The same directions, for other expressions. */
  public static List<SortKey> rewritten(List<SortKey> order, UnaryOperator<Expression> rewrite) {
    return List.copyOf(
        Lists.transform(
            order, key -> new SortKey(rewrite.apply(key.expression()), key.descending())));
  }
}
