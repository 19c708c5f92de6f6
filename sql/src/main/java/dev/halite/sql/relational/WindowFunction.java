package dev.halite.sql.relational;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.sql.tree.WindowSpec.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function over the rows of a window.
 *
 * @param arguments for an aggregate, its {@link Aggregate#expressions}
 * @param aggregate set for {@link Kind#AGGREGATE}
 */
public record WindowFunction(
    Kind kind, List<Expression> arguments, @Nullable Aggregate aggregate, Frame frame, Type type) {
  public enum Kind {
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    PERCENT_RANK,
    CUME_DIST,
    NTILE,
    LAG,
    LEAD,
    FIRST_VALUE,
    LAST_VALUE,
    NTH_VALUE,
    AGGREGATE
  }

  /** The rows around the current one that the function sees, counted in rows or by the sort key. */
  public record Frame(boolean rows, Bound start, Bound end) {
    /** From the first row to the last peer of the current row. */
    public static final Frame DEFAULT =
        new Frame(false, new Bound(Side.PRECEDING, null), new Bound(Side.CURRENT, null));
  }

  /**
   * One end of a frame.
   *
   * @param offset for ROWS a count, and for RANGE the sort key's value at the bound; null if the
   *     bound is the current row or UNBOUNDED
   */
  public record Bound(Side side, @Nullable Expression offset) {
    private Bound rewritten(UnaryOperator<Expression> rewrite) {
      return offset == null ? this : new Bound(side, rewrite.apply(offset));
    }
  }

  /** The arguments, then the offsets of the frame. */
  public List<Expression> expressions() {
    List<Expression> expressions = new ArrayList<>(arguments);
    Stream.of(frame.start(), frame.end())
        .map(Bound::offset)
        .filter(Objects::nonNull)
        .forEach(expressions::add);
    return expressions;
  }

  public WindowFunction rewritten(UnaryOperator<Expression> rewrite) {
    Aggregate moved = aggregate == null ? null : aggregate.rewritten(rewrite);
    return new WindowFunction(
        kind,
        moved != null ? moved.expressions() : arguments.stream().map(rewrite).toList(),
        moved,
        new Frame(frame.rows(), frame.start().rewritten(rewrite), frame.end().rewritten(rewrite)),
        type);
  }
}
