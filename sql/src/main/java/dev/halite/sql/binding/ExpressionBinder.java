package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Score;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.sql.grammar.SqlBaseVisitor;
import dev.halite.sql.grammar.SqlLexer;
import dev.halite.sql.grammar.SqlParser.BetweenContext;
import dev.halite.sql.grammar.SqlParser.ComparisonContext;
import dev.halite.sql.grammar.SqlParser.ConjunctionContext;
import dev.halite.sql.grammar.SqlParser.ConstantContext;
import dev.halite.sql.grammar.SqlParser.ExpressionContext;
import dev.halite.sql.grammar.SqlParser.InContext;
import dev.halite.sql.grammar.SqlParser.IntervalContext;
import dev.halite.sql.grammar.SqlParser.IsContext;
import dev.halite.sql.grammar.SqlParser.IsDistinctContext;
import dev.halite.sql.grammar.SqlParser.LikeContext;
import dev.halite.sql.grammar.SqlParser.LiteralContext;
import dev.halite.sql.grammar.SqlParser.NegationContext;
import dev.halite.sql.grammar.SqlParser.ProductContext;
import dev.halite.sql.grammar.SqlParser.SignedContext;
import dev.halite.sql.grammar.SqlParser.SumContext;
import dev.halite.sql.grammar.SqlParser.TestContext;
import dev.halite.sql.grammar.SqlParser.ValueContext;
import dev.halite.sql.parsing.Positions;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** Binds operators, from OR down to signs. {@link OperandBinder} binds what they apply to. */
final class ExpressionBinder extends SqlBaseVisitor<Expression> {
  private final Scope scope;
  private final StatementContext constants;
  private final CallBuilder calls;

  ExpressionBinder(Scope scope, StatementContext constants) {
    this.scope = scope;
    this.constants = constants;
    this.calls = constants.calls();
  }

  Expression bind(ParserRuleContext node) {
    constants.countPart();
    return Positions.within(node, () -> node.accept(this));
  }

  List<Expression> bindAll(List<? extends ParserRuleContext> nodes) {
    List<Expression> bound = new ArrayList<>(nodes.size());
    for (ParserRuleContext node : nodes) {
      bound.add(bind(node));
    }
    return bound;
  }

  Expression condition(ParserRuleContext node) {
    Expression bound = bind(node);
    return Positions.within(node, () -> Conversions.condition(bound));
  }

  /** A WHERE. */
  Expression filter(ExpressionContext node) {
    return refuseScores(condition(node), node);
  }

  Expression withoutScores(ExpressionContext node) {
    return refuseScores(bind(node), node);
  }

  private Expression refuseScores(Expression bound, ExpressionContext node) {
    if (Expressions.inputs(bound).stream().anyMatch(Score.class::isInstance)) {
      throw Positions.at(
          node,
          INVALID_QUERY.error(
              "%s cannot use the score of MATCH. Use MATCH as a condition, and ORDER BY its score.",
              scope.clause()));
    }
    return bound;
  }

  @Override
  public Expression visitExpression(ExpressionContext node) {
    return node.getChildCount() == 1
        ? visitConjunction(node.conjunction(0))
        : Expressions.or(conditions(node.conjunction()));
  }

  @Override
  public Expression visitConjunction(ConjunctionContext node) {
    return node.getChildCount() == 1
        ? bind(node.negation(0))
        : Expressions.and(conditions(node.negation()));
  }

  private List<Expression> conditions(List<? extends ParserRuleContext> nodes) {
    List<Expression> bound = new ArrayList<>(nodes.size());
    for (ParserRuleContext node : nodes) {
      bound.add(condition(node));
    }
    return bound;
  }

  @Override
  public Expression visitNegation(NegationContext node) {
    Expression result = visitSum(node.sum());
    for (TestContext test : node.test()) {
      Expression plain = test(result, test);
      result = test.getToken(SqlLexer.NOT, 0) == null ? plain : Expressions.not(plain);
    }
    for (int nots = node.NOT().size(); nots > 0; nots--) {
      result = Expressions.not(Conversions.condition(result));
    }
    return result;
  }

  /** The test without its NOT. */
  private Expression test(Expression value, TestContext test) {
    if (test instanceof ComparisonContext comparison) {
      return calls.compare(operatorOf(comparison.operator), value, bind(comparison.sum()));
    } else if (test instanceof BetweenContext between) {
      return Expressions.and(
          List.of(
              calls.compare(Operator.GREATER_OR_EQUAL, value, bind(between.low)),
              calls.compare(Operator.LESS_OR_EQUAL, constants.repeat(value), bind(between.high))));
    } else if (test instanceof InContext in) {
      List<Expression> operands = bindAll(in.value());
      operands.add(0, value);
      return calls.in(operands);
    } else if (test instanceof LikeContext like) {
      List<Expression> operands = bindAll(like.sum());
      operands.add(0, value);
      return calls.apply(operatorOf(like.operator), operands);
    } else if (test instanceof IsDistinctContext distinct) {
      return calls.compare(Operator.IS_DISTINCT, value, bind(distinct.sum()));
    }
    int truth = ((IsContext) test).truth.getType();
    if (truth == SqlLexer.NULL) {
      return calls.call(Operator.IS_NULL, Type.BOOLEAN, value);
    }
    Literal wanted = new Literal(truth == SqlLexer.TRUE, Type.BOOLEAN);
    return Expressions.not(
        calls.compare(Operator.IS_DISTINCT, Conversions.condition(value), wanted));
  }

  @Override
  public Expression visitSum(SumContext node) {
    List<ProductContext> terms = new ArrayList<>(node.product());
    if (terms.size() > 1
        && Intervals.in(terms.get(0)) != null
        && node.operators.get(0).getType() == SqlLexer.PLUS) {
      terms.add(1, terms.remove(0));
    }
    Expression result = bind(terms.get(0));
    for (int i = 1; i < terms.size(); i++) {
      Operator operator = operatorOf(node.operators.get(i - 1));
      IntervalContext interval = Intervals.in(terms.get(i));
      result =
          interval == null || operator == Operator.CONCATENATE
              ? calls.arithmetic(operator, result, bind(terms.get(i)))
              : Intervals.shift(result, interval, operator == Operator.SUBTRACT, constants);
    }
    return result;
  }

  @Override
  public Expression visitProduct(ProductContext node) {
    List<SignedContext> factors = node.signed();
    Expression result = visitSigned(factors.get(0));
    for (int i = 1; i < factors.size(); i++) {
      result =
          calls.arithmetic(operatorOf(node.operators.get(i - 1)), result, bind(factors.get(i)));
    }
    return result;
  }

  @Override
  public Expression visitSigned(SignedContext node) {
    boolean negative = node.MINUS().size() % 2 == 1;
    if (node.arrows.isEmpty() && node.primary() instanceof ConstantContext constant) {
      return signed(constant.literal(), negative);
    }
    Expression result = new OperandBinder(scope, constants).bind(node.primary());
    for (int i = 0; i < node.arrows.size(); i++) {
      result = calls.apply(operatorOf(node.arrows.get(i)), result, bind(node.literal(i)));
    }
    return negative ? calls.apply(Operator.NEGATE, result) : result;
  }

  @Override
  public Expression visitValue(ValueContext node) {
    return node.expression() != null
        ? visitExpression(node.expression())
        : signed(node.literal(), node.MINUS() != null);
  }

  @Override
  public Expression visitLiteral(LiteralContext node) {
    return signed(node, false);
  }

  private Expression signed(LiteralContext literal, boolean negative) {
    Token token = literal.getStart();
    return negative && !StatementContext.isNumber(token)
        ? calls.apply(Operator.NEGATE, constants.literal(token, false))
        : constants.literal(token, negative);
  }

  private static Operator operatorOf(Token sign) {
    return switch (sign.getType()) {
      case SqlLexer.EQUAL -> Operator.EQUAL;
      case SqlLexer.NOT_EQUAL -> Operator.NOT_EQUAL;
      case SqlLexer.LESS -> Operator.LESS;
      case SqlLexer.LESS_OR_EQUAL -> Operator.LESS_OR_EQUAL;
      case SqlLexer.GREATER -> Operator.GREATER;
      case SqlLexer.GREATER_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
      case SqlLexer.LIKE -> Operator.LIKE;
      case SqlLexer.ILIKE -> Operator.ILIKE;
      case SqlLexer.PLUS -> Operator.ADD;
      case SqlLexer.MINUS -> Operator.SUBTRACT;
      case SqlLexer.STAR -> Operator.MULTIPLY;
      case SqlLexer.SLASH -> Operator.DIVIDE;
      case SqlLexer.PERCENT -> Operator.MODULO;
      case SqlLexer.CONCATENATE -> Operator.CONCATENATE;
      case SqlLexer.ARROW -> Operator.JSON_EXTRACT;
      case SqlLexer.TEXT_ARROW -> Operator.JSON_VALUE;
      default -> throw new IllegalArgumentException(sign.getText());
    };
  }
}
