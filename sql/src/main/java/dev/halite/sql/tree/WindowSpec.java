package dev.halite.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What follows OVER, or AS in a WINDOW clause.
 *
 * @param base the named window that this one extends
 */
public record WindowSpec(
    Span span,
    @Nullable Identifier base,
    List<ExpressionNode> partitionBy,
    List<SelectQuery.SortItem> orderBy,
    @Nullable FrameClause frame)
    implements SyntaxNode {
  /** {@code name AS (window)}. */
  public record Named(Identifier name, WindowSpec window) {}

  /** {@code ROWS} or {@code RANGE}, with its bounds. */
  public record FrameClause(Span span, boolean rows, FrameBound start, FrameBound end)
      implements SyntaxNode {}

  /** One end of a frame. PRECEDING or FOLLOWING without an offset is UNBOUNDED. */
  public record FrameBound(Side side, @Nullable ExpressionNode offset) {}

  /** Where a bound lies, in ascending order. */
  public enum Side {
    PRECEDING,
    CURRENT,
    FOLLOWING
  }
}
