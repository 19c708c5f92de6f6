package dev.halite.sql.tree;

import dev.halite.config.errors.HaliteException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A node of the syntax tree. */
public interface SyntaxNode {
  Span span();

  /** The node as the user typed it. */
  default String text() {
    return span().sql().substring(span().start(), span().end());
  }

  /** Gives an error the position of this node, unless the error already has a position. */
  default HaliteException locate(HaliteException error) {
    return error.at(span().line(), span().column());
  }

  /** Runs {@code work}, and passes any error of it through {@link #locate}. */
  default <T extends @Nullable Object> T within(Supplier<T> work) {
    try {
      return work.get();
    } catch (HaliteException error) {
      throw locate(error);
    }
  }
}
