package dev.halite.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** INSERT, UPSERT, UPDATE or DELETE. */
public sealed interface WriteStatement extends Statement {
  /** The statement's name for the rows of its table. */
  @Nullable Identifier alias();

  /** The value of USING TIMESTAMP. */
  @Nullable ExpressionNode timestamp();

  /** INSERT or UPSERT. */
  record Insert(
      Span span,
      boolean upsert,
      QualifiedName table,
      @Nullable Identifier alias,
      @Nullable FieldList fields,
      Query source,
      boolean ifNotExists,
      @Nullable OnConflict onConflict,
      @Nullable ExpressionNode timestamp)
      implements WriteStatement {}

  record Update(
      Span span,
      QualifiedName table,
      @Nullable Identifier alias,
      List<SetClause> assignments,
      @Nullable ExpressionNode where,
      @Nullable ExpressionNode timestamp)
      implements WriteStatement {}

  /** DELETE of the listed fields or, if none is listed, of whole rows. */
  record Delete(
      Span span,
      QualifiedName table,
      @Nullable Identifier alias,
      List<FieldName> fields,
      @Nullable ExpressionNode where,
      @Nullable ExpressionNode timestamp)
      implements WriteStatement {}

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
