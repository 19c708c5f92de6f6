package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import com.google.common.collect.Lists;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.sql.relational.Variables;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.Atom;
import dev.halite.sql.tree.ExpressionNode.Between;
import dev.halite.sql.tree.ExpressionNode.BinaryOperation;
import dev.halite.sql.tree.ExpressionNode.Comparison;
import dev.halite.sql.tree.ExpressionNode.InList;
import dev.halite.sql.tree.ExpressionNode.IsNull;
import dev.halite.sql.tree.ExpressionNode.IsTruth;
import dev.halite.sql.tree.ExpressionNode.Like;
import dev.halite.sql.tree.ExpressionNode.LogicalOperation;
import dev.halite.sql.tree.ExpressionNode.Not;
import dev.halite.sql.tree.ExpressionNode.Operation;
import dev.halite.sql.tree.ExpressionNode.Quantified;
import dev.halite.sql.tree.ExpressionNode.RegexMatch;
import dev.halite.sql.tree.ExpressionNode.RowValue;
import dev.halite.sql.tree.ExpressionNode.Signed;
import java.util.ArrayList;
import java.util.List;

/** Binds operators, from OR down to signs. {@link OperandBinder} binds what they apply to. */
final class ExpressionBinder {
  private final Scope scope;
  private final StatementContext context;
  private final CallBuilder calls;
  private final OperandBinder operands;

  ExpressionBinder(Scope scope, StatementContext context) {
    this.scope = scope;
    this.context = context;
    this.calls = context.calls();
    this.operands = new OperandBinder(scope, context, this);
  }

  /** Binds a chain of operators in a loop, so the chain's length takes no stack. */
  Expression bind(ExpressionNode node) {
    List<Operation> chain = new ArrayList<>();
    ExpressionNode first = node;
    while (first instanceof Operation written
        && !isSignedAtom(written)
        && !(written.operand() instanceof RowValue)) {
      Operation operation = Intervals.movedToTheRight(written);
      chain.add(operation);
      first = operation.operand();
    }
    ExpressionNode current = first;
    try {
      context.countPart();
      Expression result = innermost(first);
      for (Operation operation : Lists.reverse(chain)) {
        current = operation;
        result = apply(operation, result);
      }
      return result;
    } catch (HaliteException error) {
      throw current.locate(error);
    }
  }

  private Expression innermost(ExpressionNode node) {
    if (node instanceof Operation operation && operation.operand() instanceof RowValue row) {
      return new RowComparisons(this, scope, context).bind(operation, row);
    }
    return node instanceof LogicalOperation logical ? connect(logical) : operands.bind(node);
  }

  List<Expression> bindAll(List<ExpressionNode> nodes) {
    List<Expression> bound = new ArrayList<>(nodes.size());
    for (ExpressionNode node : nodes) {
      bound.add(bind(node));
    }
    return bound;
  }

  Expression condition(ExpressionNode node) {
    Expression bound = calls.towards(Type.BOOLEAN, bind(node));
    return node.within(() -> Conversions.condition(bound));
  }

  /** Binds a WHERE. */
  Expression filter(ExpressionNode node) {
    return refuseScores(condition(node), node);
  }

  Expression withoutScores(ExpressionNode node) {
    return refuseScores(bind(node), node);
  }

  private Expression refuseScores(Expression bound, ExpressionNode node) {
    if (Variables.hasScore(bound)) {
      throw node.locate(
          INVALID_QUERY.error(
              "%s cannot use the score of MATCH. Use MATCH as a condition, and ORDER BY its score.",
              scope.clause()));
    }
    return bound;
  }

  private static boolean isSignedAtom(Operation operation) {
    return operation instanceof Signed && operation.operand() instanceof Atom;
  }

  private Expression connect(LogicalOperation node) {
    List<Expression> terms = new ArrayList<>(node.terms().size());
    for (ExpressionNode term : node.terms()) {
      terms.add(condition(term));
    }
    return node.operator() == Operator.AND ? Expressions.and(terms) : Expressions.or(terms);
  }

  /** Applies an operation to its first operand, which is already bound. */
  private Expression apply(Operation node, Expression value) {
    if (node instanceof Comparison comparison) {
      return calls.compare(comparison.operator(), value, bind(comparison.right()));
    } else if (node instanceof BinaryOperation binary) {
      Expression shifted = Intervals.shift(value, binary, this, context);
      return shifted != null
          ? shifted
          : calls.arithmetic(binary.operator(), value, bind(binary.right()));
    } else if (node instanceof RegexMatch match) {
      Expression pattern = bind(match.pattern());
      return match.ignoresCase()
          ? calls.apply(Operator.REGEXP_LIKE, value, pattern, StatementContext.text("i"))
          : calls.apply(Operator.REGEXP_LIKE, value, pattern);
    } else if (node instanceof Between between) {
      return Expressions.and(
          List.of(
              calls.compare(Operator.GREATER_OR_EQUAL, value, bind(between.low())),
              calls.compare(Operator.LESS_OR_EQUAL, context.repeat(value), bind(between.high()))));
    } else if (node instanceof InList in) {
      List<Expression> arguments = bindAll(in.values());
      arguments.add(0, value);
      return calls.in(arguments);
    } else if (node instanceof Quantified quantified) {
      return new SubqueryBinder(scope, context).quantified(quantified, List.of(value));
    } else if (node instanceof Like like) {
      return like(like, value);
    } else if (node instanceof IsNull) {
      return calls.call(Operator.IS_NULL, Type.BOOLEAN, value);
    } else if (node instanceof IsTruth is) {
      Literal wanted = new Literal(is.truth(), Type.BOOLEAN);
      return Expressions.not(
          calls.compare(Operator.IS_DISTINCT, Conversions.condition(value), wanted));
    } else if (node instanceof Not) {
      return Expressions.not(Conversions.condition(value));
    }
    return ((Signed) node).negative() ? calls.apply(Operator.NEGATE, value) : value;
  }

  private Expression like(Like node, Expression value) {
    Expression pattern = bind(node.pattern());
    if (node.escape() != null) {
      return calls.apply(node.operator(), value, pattern, bind(node.escape()));
    }
    boolean plain =
        pattern instanceof Literal literal
            && literal.value() instanceof String text
            && !text.contains("\\");
    return !plain && context.session().escapesWithBackslash()
        ? calls.apply(node.operator(), value, pattern, StatementContext.text("\\"))
        : calls.apply(node.operator(), value, pattern);
  }
}
