package dev.halite.sql.parsing;

import static dev.halite.sql.parsing.LeafBuilder.each;
import static dev.halite.sql.parsing.LeafBuilder.optional;

import dev.halite.sql.grammar.SqlParser.CallContext;
import dev.halite.sql.grammar.SqlParser.FrameBoundContext;
import dev.halite.sql.grammar.SqlParser.FrameContext;
import dev.halite.sql.grammar.SqlParser.NamedWindowContext;
import dev.halite.sql.grammar.SqlParser.SortItemContext;
import dev.halite.sql.grammar.SqlParser.WindowContext;
import dev.halite.sql.tree.SelectQuery.SortItem;
import dev.halite.sql.tree.WindowSpec;
import dev.halite.sql.tree.WindowSpec.FrameBound;
import dev.halite.sql.tree.WindowSpec.FrameClause;
import dev.halite.sql.tree.WindowSpec.Side;
import java.util.List;

/** Builds windows, and the items of any ORDER BY. */
record WindowTreeBuilder(LeafBuilder leaves, ExpressionTreeBuilder expressions) {
  private static final FrameBound CURRENT_ROW = new FrameBound(Side.CURRENT, null);

  WindowSpec.Named named(NamedWindowContext node) {
    return new WindowSpec.Named(leaves.name(node.name()), window(node.window()));
  }

  /** The window of a call that has OVER. */
  WindowSpec over(CallContext call) {
    return call.window() != null
        ? window(call.window())
        : new WindowSpec(
            leaves.span(call.name()), leaves.name(call.name()), List.of(), List.of(), null);
  }

  SortItem sortItem(SortItemContext node) {
    boolean descending = node.DESC() != null;
    boolean nullsFirst = node.NULLS() == null ? !descending : node.FIRST() != null;
    return new SortItem(
        leaves.span(node), expressions.expression(node.expression()), descending, nullsFirst);
  }

  private WindowSpec window(WindowContext node) {
    return new WindowSpec(
        leaves.span(node),
        leaves.optionalName(node.name()),
        each(node.expression(), expressions::expression),
        each(node.sortItem(), this::sortItem),
        optional(node.frame(), this::frame));
  }

  private FrameClause frame(FrameContext node) {
    return new FrameClause(
        leaves.span(node),
        node.ROWS() != null,
        bound(node.frameBound(0)),
        node.BETWEEN() == null ? CURRENT_ROW : bound(node.frameBound(1)));
  }

  private FrameBound bound(FrameBoundContext node) {
    return node.CURRENT() != null
        ? CURRENT_ROW
        : new FrameBound(
            node.PRECEDING() != null ? Side.PRECEDING : Side.FOLLOWING,
            optional(node.sum(), expressions::sum));
  }
}
