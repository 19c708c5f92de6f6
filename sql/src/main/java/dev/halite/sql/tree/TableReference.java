package dev.halite.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table in FROM, or {@code CELLS(table)}, with its hints. */
public record TableReference(
    Span span,
    QualifiedName name,
    boolean cells,
    @Nullable Alias alias,
    List<ForceIndex> forced,
    List<AsOf> asOf)
    implements FromItem {
  /** {@code FORCE INDEX (index)}. The index is null for PRIMARY. */
  public record ForceIndex(Span span, @Nullable Identifier index) implements SyntaxNode {}

  /** {@code AS OF time}. */
  public record AsOf(Span span, ExpressionNode time) implements SyntaxNode {}
}
