package dev.halite.sql.tree;

import java.util.List;

/** {@code (name = value, ...)}. */
public record OptionList(Span span, List<Option> options) implements SyntaxNode {
  /** One option. Neither the name nor the value has its quotes. */
  public record Option(Span span, String name, String value) implements SyntaxNode {}
}
