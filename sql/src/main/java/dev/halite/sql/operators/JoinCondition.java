package dev.halite.sql.operators;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.sql.relational.Equality;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A condition between held rows and a current row, sorted by what can find the rows that may meet
 * it.
 *
 * @param equalities terms that a hash table decides; each has the held side on its left
 * @param alternatives without such terms, the equalities of each branch of an OR, if every branch
 *     has some
 * @param ceiling a held value, and a current one that it must not exceed
 * @param floor a held value, and a current one that it must reach
 * @param residual all terms but the equalities
 */
record JoinCondition(
    List<Equality> equalities,
    List<List<Equality>> alternatives,
    @Nullable Bound ceiling,
    @Nullable Bound floor,
    Expression residual) {
  private static final int MOST_ALTERNATIVES = 16;

  /** The operands of an inequality. */
  record Bound(Expression held, Expression current) {}

  static JoinCondition of(List<Expression> terms, BitSet held, BitSet current) {
    List<Equality> equalities = new ArrayList<>();
    List<Expression> residual = new ArrayList<>();
    for (Expression term : terms) {
      Equality equality = Equality.between(term, held, current);
      if (equality == null) {
        residual.add(term);
      } else {
        equalities.add(equality);
      }
    }
    List<List<Equality>> alternatives =
        residual.stream()
            .filter(term -> equalities.isEmpty())
            .map(
                term ->
                    Expressions.disjuncts(term).stream()
                        .map(branch -> equalitiesIn(branch, held, current))
                        .toList())
            .filter(
                branches ->
                    branches.size() > 1
                        && branches.size() <= MOST_ALTERNATIVES
                        && branches.stream().noneMatch(List::isEmpty))
            .findFirst()
            .orElse(List.of());
    List<Expression> bounds = alternatives.isEmpty() ? residual : List.of();
    return new JoinCondition(
        equalities,
        alternatives,
        bound(bounds, held, current, Operator.LESS, Operator.LESS_OR_EQUAL),
        bound(bounds, held, current, Operator.GREATER, Operator.GREATER_OR_EQUAL),
        Expressions.and(residual));
  }

  /** The equalities of each hash table. A table without any has one bucket. */
  List<List<Equality>> keys() {
    return alternatives.isEmpty() ? List.of(equalities) : alternatives;
  }

  boolean isHashed() {
    return !equalities.isEmpty() || !alternatives.isEmpty();
  }

  boolean isBounded() {
    return ceiling != null || floor != null;
  }

  private static List<Equality> equalitiesIn(Expression branch, BitSet held, BitSet current) {
    return Expressions.conjuncts(branch).stream()
        .map(term -> Equality.between(term, held, current))
        .filter(Objects::nonNull)
        .toList();
  }

  /** The operands of the first term that says {@code held comparison current}. */
  private static @Nullable Bound bound(
      List<Expression> terms, BitSet held, BitSet current, Operator... comparisons) {
    for (Expression term : terms) {
      if (term instanceof Call call && call.arguments().size() == 2) {
        Equality operands =
            Equality.between(
                new Call(Operator.EQUAL, call.arguments(), call.type()), held, current);
        if (operands != null
            && List.of(comparisons)
                .contains(
                    operands.left().equals(call.arguments().get(0))
                        ? call.operator()
                        : call.operator().mirrored())) {
          return new Bound(operands.left(), operands.right());
        }
      }
    }
    return null;
  }
}
