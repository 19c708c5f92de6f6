package dev.halite.sql.tree;

import dev.halite.sql.tree.ExpressionNode.Atom;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The clauses of one SELECT. */
public record SelectQuery(
    Span span,
    boolean distinct,
    List<Item> items,
    @Nullable TableReference from,
    @Nullable ExpressionNode where,
    List<ExpressionNode> groupBy,
    @Nullable ExpressionNode having,
    List<SortItem> orderBy,
    @Nullable Atom limit,
    @Nullable Atom offset)
    implements SyntaxNode {
  /** An item of the select list. */
  public sealed interface Item extends SyntaxNode {}

  /** {@code *} or {@code prefix.*}. */
  public record AllColumns(Span span, @Nullable Identifier prefix) implements Item {}

  /** {@code expression [AS alias]}. */
  public record SingleColumn(Span span, ExpressionNode expression, @Nullable Identifier alias)
      implements Item {}

  /** An item of ORDER BY. Unless the item says otherwise, NULL sorts as the least value. */
  public record SortItem(
      Span span, ExpressionNode expression, boolean descending, boolean nullsFirst)
      implements SyntaxNode {}
}
