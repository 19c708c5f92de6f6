package dev.halite.sql.planning;

import dev.halite.config.catalog.Table;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Slot;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.select.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * SELECT DISTINCT over rows is GROUP BY its columns, which lets each partition drop its repeats.
 */
final class DistinctRewrite {
  private DistinctRewrite() {}

  static Select asGrouping(Select select) {
    if (!select.distinct() || select.grouping() != null) {
      return select;
    }
    List<Expression> keys = select.expressions();
    if (!select.cells() && holdPrimaryKey(keys, select.table())) {
      return with(select, select.columns(), null, select.order());
    }
    List<Select.Selected> columns = new ArrayList<>();
    Map<Expression, Expression> slots = new HashMap<>();
    for (Select.Selected column : select.columns()) {
      Slot slot = new Slot(columns.size(), column.expression().type());
      slots.putIfAbsent(column.expression(), slot);
      columns.add(new Select.Selected(column.name(), slot));
    }
    List<SortKey> order = new ArrayList<>();
    for (SortKey key : select.order()) {
      Expression overColumns = Expressions.substitute(key.expression(), slots::get);
      order.add(new SortKey(overColumns, key.descending()));
    }
    return with(select, columns, new Select.Grouping(keys, List.of(), Expression.TRUE), order);
  }

  private static boolean holdPrimaryKey(List<Expression> columns, Table table) {
    return columns.containsAll(Expressions.references(table.key().fields(), table));
  }

  private static Select with(
      Select select,
      List<Select.Selected> columns,
      Select.@Nullable Grouping grouping,
      List<SortKey> order) {
    return new Select(
        select.table(),
        select.cells(),
        select.forced(),
        select.asOf(),
        columns,
        false,
        select.where(),
        grouping,
        order,
        select.limit(),
        select.offset());
  }
}
