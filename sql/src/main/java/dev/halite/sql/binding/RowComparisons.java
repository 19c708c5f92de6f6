package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.Comparison;
import dev.halite.sql.tree.ExpressionNode.InList;
import dev.halite.sql.tree.ExpressionNode.Operation;
import dev.halite.sql.tree.ExpressionNode.Quantified;
import dev.halite.sql.tree.ExpressionNode.RowValue;
import java.util.List;
import java.util.function.Function;

/** Binds comparisons of rows such as {@code (a, b) > (1, 2)}, as conditions on their values. */
record RowComparisons(ExpressionBinder binder, Scope scope, StatementContext context) {
  private static final int MOST_VALUES = 64;

  static HaliteException misplaced() {
    return INVALID_QUERY.error(
        "A row of values can only be compared with another, or be tested with IN. Give one value.");
  }

  Expression bind(Operation node, RowValue row) {
    if (row.values().size() > MOST_VALUES) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "A row has more than %d values. Compare fewer at once.", MOST_VALUES);
    }
    List<Expression> values = binder.bindAll(row.values());
    if (node instanceof Quantified quantified) {
      return new SubqueryBinder(scope, context).quantified(quantified, values);
    } else if (node instanceof Comparison comparison) {
      return compare(comparison.operator(), values, valuesOf(comparison.right(), values.size()));
    } else if (node instanceof InList in) {
      return Expressions.or(
          in.values().stream()
              .map(other -> compare(Operator.EQUAL, values, valuesOf(other, values.size())))
              .toList());
    }
    throw misplaced();
  }

  private List<Expression> valuesOf(ExpressionNode node, int count) {
    if (node instanceof RowValue row && row.values().size() == count) {
      return binder.bindAll(row.values());
    }
    throw node.locate(
        INVALID_QUERY.error(
            "A row of %d values is compared with another of %d, in parentheses. For a subquery, use"
                + " IN.",
            count, count));
  }

  private Expression compare(Operator operator, List<Expression> left, List<Expression> right) {
    if (left.size() == 1) {
      return context.calls().compare(operator, context.repeat(left.get(0)), right.get(0));
    }
    Expression rest =
        compare(operator, left.subList(1, left.size()), right.subList(1, right.size()));
    Function<Operator, Expression> first =
        comparison -> compare(comparison, left.subList(0, 1), right.subList(0, 1));
    return switch (operator) {
      case EQUAL -> Expressions.and(List.of(first.apply(operator), rest));
      case NOT_EQUAL, IS_DISTINCT -> Expressions.or(List.of(first.apply(operator), rest));
      default -> {
        boolean less = operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL;
        yield Expressions.or(
            List.of(
                first.apply(less ? Operator.LESS : Operator.GREATER),
                Expressions.and(List.of(first.apply(Operator.EQUAL), rest))));
      }
    };
  }
}
