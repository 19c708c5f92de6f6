package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.catalog.Table;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Slot;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.plan.expressions.Expressions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lays out a group's row: the keys, then each distinct aggregate that the query uses. */
final class Aggregates {
  private final List<Expression> keys;
  private final StatementContext context;
  private final Map<Aggregate, Slot> slots = new LinkedHashMap<>();

  Aggregates(List<Expression> keys, StatementContext context) {
    this.context = context;
    this.keys = keys;
  }

  List<Expression> keys() {
    return keys;
  }

  List<Aggregate> used() {
    return List.copyOf(slots.keySet());
  }

  boolean isEmpty() {
    return slots.isEmpty();
  }

  Slot countRows() {
    return slotOf(Aggregate.COUNT_ROWS);
  }

  Slot apply(Aggregate.Kind kind, Expression argument, boolean distinct) {
    return slotOf(AggregateFunctions.apply(kind.name(), List.of(argument), distinct, List.of()));
  }

  private Slot slotOf(Aggregate aggregate) {
    Slot next = new Slot(keys.size() + slots.size(), aggregate.type());
    return slots.computeIfAbsent(aggregate, added -> next);
  }

  /** Rewrites an expression to read a group's row. Throws INVALID_QUERY if it needs single rows. */
  Expression overGroup(Expression expression, Table table) {
    return Expressions.substitute(expression, part -> slotFor(part, table));
  }

  private @Nullable Expression slotFor(Expression part, Table table) {
    if (part instanceof Literal || part instanceof Slot) {
      return part;
    }
    context.countPart();
    int position = keys.indexOf(part);
    if (position >= 0) {
      return new Slot(position, part.type());
    } else if (part instanceof Call) {
      return null;
    }
    String text = ExpressionText.of(part, table);
    throw INVALID_QUERY.error(
        "%s can differ within a group. Add it to GROUP BY, or use an aggregate such as MIN(%s).",
        text, text);
  }
}
