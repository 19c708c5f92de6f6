package dev.halite.sql.binding;

import dev.halite.config.errors.ErrorCode;
import dev.halite.sql.tree.SyntaxNode;

/** Limits the length of the lists in a query that determine the width of its rows. */
final class ListLimits {
  private static final int MOST_TERMS = 10_000;

  private ListLimits() {}

  static void check(String list, int terms, SyntaxNode node) {
    if (terms > MOST_TERMS) {
      throw node.locate(
          ErrorCode.LIMIT_EXCEEDED.error(
              "%s has more than %,d terms. Split the query.", list, MOST_TERMS));
    }
  }
}
