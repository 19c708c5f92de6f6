package dev.halite.sql.tree;

/** A type, spelled without comments, and with spaces only before words: {@code decimal(8,2)}. */
public record DataType(Span span, String spelling) implements SyntaxNode {
  public boolean hasSize() {
    return spelling.contains("(");
  }
}
