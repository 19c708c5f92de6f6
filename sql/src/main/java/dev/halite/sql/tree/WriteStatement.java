package dev.halite.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** INSERT, UPSERT, UPDATE or DELETE. */
public sealed interface WriteStatement extends Statement {
  /** The value of USING TIMESTAMP. */
  @Nullable ExpressionNode timestamp();

  /** INSERT or UPSERT. */
  record Insert(
      Span span,
      boolean upsert,
      QualifiedName table,
      @Nullable Identifier alias,
      @Nullable FieldList fields,
      List<ValuesRow> rows,
      boolean ifNotExists,
      @Nullable OnConflict onConflict,
      @Nullable ExpressionNode timestamp)
      implements WriteStatement {}

  record Update(
      Span span,
      QualifiedName table,
      List<SetClause> assignments,
      @Nullable ExpressionNode where,
      @Nullable ExpressionNode timestamp)
      implements WriteStatement {}

  /** DELETE of the listed fields or, if none is listed, of whole rows. */
  record Delete(
      Span span,
      QualifiedName table,
      List<FieldName> fields,
      @Nullable ExpressionNode where,
      @Nullable ExpressionNode timestamp)
      implements WriteStatement {}

  /** One row of VALUES. */
  record ValuesRow(Span span, List<ExpressionNode> values) implements SyntaxNode {}

  /** {@code field = value}. */
  record SetClause(Span span, FieldName field, ExpressionNode value) implements SyntaxNode {}

  /** ON CONFLICT. DO NOTHING has no assignments. */
  record OnConflict(
      Span span,
      @Nullable FieldList target,
      List<SetClause> assignments,
      @Nullable ExpressionNode where)
      implements SyntaxNode {}
}
