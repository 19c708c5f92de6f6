package dev.halite.sql.tree;

import java.util.List;

/**
 * Anything that gives rows. ORDER BY and LIMIT after a set operation or VALUES are those of a
 * {@code SELECT *} around it.
 */
public sealed interface Query extends SyntaxNode
    permits SelectQuery, Query.With, Query.SetOperation, Query.ValuesList {
  /** {@code WITH tables body}. */
  record With(Span span, List<CommonTable> tables, Query body) implements Query {}

  /** {@code name [(columns)] AS (query)}. */
  record CommonTable(Span span, Alias alias, Query query) implements SyntaxNode {}

  /** A chain of set operators, which apply from left to right. */
  record SetOperation(Span span, Query first, List<SetTerm> rest) implements Query {}

  /** A set operator with its right operand. */
  record SetTerm(Span span, SetOperator operator, boolean all, Query query) implements SyntaxNode {}

  enum SetOperator {
    UNION,
    INTERSECT,
    EXCEPT
  }

  /** {@code VALUES rows}. */
  record ValuesList(Span span, List<ValuesRow> rows) implements Query {}

  /** One row of VALUES. */
  record ValuesRow(Span span, List<ExpressionNode> values) implements SyntaxNode {}
}
