package dev.halite.sql.tree;

import java.util.List;

/**
 * The arrows after a column that lead to a text in its JSON; there may be none.
 *
 * @param endsInText whether the last arrow, and no other, is {@code ->>}
 */
public record JsonSteps(List<ExpressionNode.Atom> keys, boolean endsInText) {
  public static final JsonSteps NONE = new JsonSteps(List.of(), false);
}
