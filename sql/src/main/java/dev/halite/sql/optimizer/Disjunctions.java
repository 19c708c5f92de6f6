package dev.halite.sql.optimizer;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expressions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Finds what an OR over several tables says about their join, and about each of them alone. */
final class Disjunctions {
  private Disjunctions() {}

  /** The terms of a condition, with those that all branches of an OR share taken out of it. */
  static List<Expression> factored(Expression condition) {
    List<Expression> terms = new ArrayList<>();
    for (Expression term : Expressions.conjuncts(condition)) {
      List<List<Expression>> branches = branchesOf(term);
      Set<Expression> shared =
          new LinkedHashSet<>(branches.size() < 2 ? List.of() : branches.get(0));
      branches.forEach(branch -> shared.retainAll(new HashSet<>(branch)));
      terms.addAll(shared);
      terms.addAll(
          shared.isEmpty()
              ? List.of(term)
              : Expressions.conjuncts(keeping(branches, part -> !shared.contains(part))));
    }
    return terms;
  }

  /**
   * A condition that follows from a term, and has only parts that pass a test; TRUE if there is
   * none.
   */
  static Expression implied(Expression term, Predicate<Expression> test) {
    List<List<Expression>> branches = branchesOf(term);
    return branches.size() < 2 ? Expression.TRUE : keeping(branches, test);
  }

  private static List<List<Expression>> branchesOf(Expression term) {
    return Expressions.disjuncts(term).stream().map(Expressions::conjuncts).toList();
  }

  private static Expression keeping(List<List<Expression>> branches, Predicate<Expression> test) {
    return Expressions.or(
        branches.stream()
            .map(branch -> Expressions.and(branch.stream().filter(test).toList()))
            .toList());
  }
}
