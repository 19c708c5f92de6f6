package dev.halite.sql.tree;

import org.jspecify.annotations.Nullable;

/** A column, a family, or {@code family:qualifier}. */
public record FieldName(Span span, Identifier name, @Nullable Identifier qualifier)
    implements SyntaxNode {
  /** The text without spaces or comments. */
  public String spelling() {
    return qualifier == null ? name.text() : name.text() + ":" + qualifier.text();
  }
}
