package dev.halite.plan.predicates;

import dev.halite.plan.expressions.Expression;
import java.util.List;

/**
 * Exactly the rows for which a WHERE clause is true. Negation is pushed into the leaves, so this
 * logic has two values.
 */
public sealed interface Condition {
  Condition ALL = new AllOf(List.of());
  Condition NONE = new AnyOf(List.of());

  /** Rows that meet every part. */
  record AllOf(List<Condition> parts) implements Condition {}

  /** Rows that meet at least one part. */
  record AnyOf(List<Condition> parts) implements Condition {}

  /** Rows whose field lies in a domain. */
  record Within(Expression.Reference reference, Domain domain) implements Condition {}

  /** Rows whose text matches a search or, if negated, all others. */
  record Matching(Expression.Match match, boolean negated) implements Condition {}

  /** Rows for which an expression is true. It has to be evaluated row by row. */
  record Holds(Expression expression) implements Condition {}
}
