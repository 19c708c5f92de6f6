package dev.halite.sql.tree;

/** A type, spelled without spaces or comments: {@code decimal(8,2)}. */
public record DataType(Span span, String spelling) implements SyntaxNode {
  public boolean hasSize() {
    return spelling.endsWith(")");
  }
}
