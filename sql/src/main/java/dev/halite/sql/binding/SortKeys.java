package dev.halite.sql.binding;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.tree.SelectQuery.SortItem;
import java.util.List;

/** Turns the items of an ORDER BY into sort keys. */
final class SortKeys {
  private SortKeys() {}

  /**
   * The keys for one item: none for a constant, and two where NULL must not sort as the least
   * value. The value itself is last.
   */
  static List<SortKey> of(SortItem item, Expression value) {
    if (value instanceof Literal) {
      return List.of();
    }
    SortKey key = new SortKey(value, item.descending());
    return item.descending() == item.nullsFirst()
        ? List.of(
            new SortKey(
                new Call(Operator.IS_NULL, List.of(value), Type.BOOLEAN), item.descending()),
            key)
        : List.of(key);
  }
}
