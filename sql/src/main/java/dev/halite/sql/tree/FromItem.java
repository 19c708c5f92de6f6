package dev.halite.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What FROM lists. */
public sealed interface FromItem extends SyntaxNode
    permits TableReference, FromItem.Derived, FromItem.FunctionTable, FromItem.Joined {
  /** {@code [LATERAL] (query) [alias]}. */
  record Derived(Span span, boolean lateral, Query query, @Nullable Alias alias)
      implements FromItem {}

  /** {@code function(arguments) [WITH ORDINALITY] [alias]}, which is always lateral. */
  record FunctionTable(
      Span span,
      String name,
      List<ExpressionNode> arguments,
      boolean ordinality,
      @Nullable Alias alias)
      implements FromItem {}

  /** A chain of joins, which apply from left to right. */
  record Joined(Span span, FromItem first, List<JoinClause> joins) implements FromItem {}

  /** A join with its right side. A cross join is an inner one without a condition. */
  record JoinClause(
      Span span,
      JoinType type,
      FromItem right,
      boolean natural,
      @Nullable ExpressionNode on,
      List<Identifier> using)
      implements SyntaxNode {}

  enum JoinType {
    INNER,
    LEFT,
    RIGHT,
    FULL
  }
}
