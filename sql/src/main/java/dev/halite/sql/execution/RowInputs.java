package dev.halite.sql.execution;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Input;
import dev.halite.plan.expressions.Expression.Slot;
import dev.halite.plan.expressions.Inputs;
import dev.halite.plan.expressions.ValueReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets compiled expressions read rows that are lists of values. */
final class RowInputs implements Inputs {
  private final List<Expression> layout;
  private List<@Nullable Object> row = new ArrayList<>();

  /**
   * Reads rows of one shape.
   *
   * @param layout the input at each position; a slot carries its own position
   */
  RowInputs(List<Expression> layout) {
    this.layout = layout;
  }

  void moveTo(List<@Nullable Object> next) {
    row = next;
  }

  @Override
  public ValueReader readerOf(Input input) {
    int position = input instanceof Slot slot ? slot.position() : layout.indexOf(input);
    return () -> row.get(position);
  }
}
