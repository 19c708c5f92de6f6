package dev.halite.sql.tree;

import org.jspecify.annotations.Nullable;

/** An item of a primary key, or of the columns of an index. */
public sealed interface KeyPart extends SyntaxNode {
  boolean descending();

  /** {@code hash32(a, b)}. */
  record HashPart(Span span, Identifier function, FieldList fields, boolean descending)
      implements KeyPart {}

  record FieldPart(
      Span span, FieldName field, JsonSteps steps, @Nullable OptionList options, boolean descending)
      implements KeyPart {}
}
