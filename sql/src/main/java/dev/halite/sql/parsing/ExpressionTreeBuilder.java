package dev.halite.sql.parsing;

import static dev.halite.sql.parsing.LeafBuilder.each;
import static dev.halite.sql.parsing.LeafBuilder.optional;

import dev.halite.plan.expressions.Operator;
import dev.halite.sql.grammar.SqlLexer;
import dev.halite.sql.grammar.SqlParser.ArrayContext;
import dev.halite.sql.grammar.SqlParser.AtTimeZoneContext;
import dev.halite.sql.grammar.SqlParser.BetweenContext;
import dev.halite.sql.grammar.SqlParser.CallContext;
import dev.halite.sql.grammar.SqlParser.CastContext;
import dev.halite.sql.grammar.SqlParser.ColumnContext;
import dev.halite.sql.grammar.SqlParser.ColumnReferenceContext;
import dev.halite.sql.grammar.SqlParser.ComparisonContext;
import dev.halite.sql.grammar.SqlParser.ConjunctionContext;
import dev.halite.sql.grammar.SqlParser.ConstantContext;
import dev.halite.sql.grammar.SqlParser.ExpressionContext;
import dev.halite.sql.grammar.SqlParser.ExtractContext;
import dev.halite.sql.grammar.SqlParser.HighlightContext;
import dev.halite.sql.grammar.SqlParser.InContext;
import dev.halite.sql.grammar.SqlParser.InQueryContext;
import dev.halite.sql.grammar.SqlParser.IntervalContext;
import dev.halite.sql.grammar.SqlParser.IsContext;
import dev.halite.sql.grammar.SqlParser.IsDistinctContext;
import dev.halite.sql.grammar.SqlParser.JsonStepContext;
import dev.halite.sql.grammar.SqlParser.LikeContext;
import dev.halite.sql.grammar.SqlParser.NegationContext;
import dev.halite.sql.grammar.SqlParser.ParenthesizedContext;
import dev.halite.sql.grammar.SqlParser.PositionContext;
import dev.halite.sql.grammar.SqlParser.PrimaryContext;
import dev.halite.sql.grammar.SqlParser.ProductContext;
import dev.halite.sql.grammar.SqlParser.QuantifiedArrayContext;
import dev.halite.sql.grammar.SqlParser.QuantifiedContext;
import dev.halite.sql.grammar.SqlParser.QueryContext;
import dev.halite.sql.grammar.SqlParser.RegexMatchContext;
import dev.halite.sql.grammar.SqlParser.SearchContext;
import dev.halite.sql.grammar.SqlParser.SearchedCaseContext;
import dev.halite.sql.grammar.SqlParser.SignedContext;
import dev.halite.sql.grammar.SqlParser.SubqueryContext;
import dev.halite.sql.grammar.SqlParser.SubscriptContext;
import dev.halite.sql.grammar.SqlParser.SuffixCastContext;
import dev.halite.sql.grammar.SqlParser.SuffixContext;
import dev.halite.sql.grammar.SqlParser.SumContext;
import dev.halite.sql.grammar.SqlParser.TestContext;
import dev.halite.sql.grammar.SqlParser.TextMatchContext;
import dev.halite.sql.grammar.SqlParser.TypedConstantContext;
import dev.halite.sql.grammar.SqlParser.ValueContext;
import dev.halite.sql.grammar.SqlParser.WhenClauseContext;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.Atom;
import dev.halite.sql.tree.ExpressionNode.Between;
import dev.halite.sql.tree.ExpressionNode.BinaryOperation;
import dev.halite.sql.tree.ExpressionNode.Case;
import dev.halite.sql.tree.ExpressionNode.Cast;
import dev.halite.sql.tree.ExpressionNode.ColumnReference;
import dev.halite.sql.tree.ExpressionNode.Comparison;
import dev.halite.sql.tree.ExpressionNode.Exists;
import dev.halite.sql.tree.ExpressionNode.Extract;
import dev.halite.sql.tree.ExpressionNode.FunctionCall;
import dev.halite.sql.tree.ExpressionNode.InList;
import dev.halite.sql.tree.ExpressionNode.IntervalConstant;
import dev.halite.sql.tree.ExpressionNode.IsNull;
import dev.halite.sql.tree.ExpressionNode.IsTruth;
import dev.halite.sql.tree.ExpressionNode.Like;
import dev.halite.sql.tree.ExpressionNode.LogicalOperation;
import dev.halite.sql.tree.ExpressionNode.MatchAgainst;
import dev.halite.sql.tree.ExpressionNode.Not;
import dev.halite.sql.tree.ExpressionNode.Parenthesized;
import dev.halite.sql.tree.ExpressionNode.Quantified;
import dev.halite.sql.tree.ExpressionNode.RegexMatch;
import dev.halite.sql.tree.ExpressionNode.RowValue;
import dev.halite.sql.tree.ExpressionNode.ScalarQuery;
import dev.halite.sql.tree.ExpressionNode.SessionOperation;
import dev.halite.sql.tree.ExpressionNode.Signed;
import dev.halite.sql.tree.ExpressionNode.TypedConstant;
import dev.halite.sql.tree.ExpressionNode.WhenClause;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.Query;
import dev.halite.sql.tree.SelectQuery;
import dev.halite.sql.tree.Span;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * Builds expressions. An operation's span starts where its whole chain does, leading NOTs and signs
 * included, so errors in a chain are reported at its beginning.
 */
final class ExpressionTreeBuilder {
  private final LeafBuilder leaves;
  private final Function<QueryContext, Query> queries;

  ExpressionTreeBuilder(LeafBuilder leaves, Function<QueryContext, Query> queries) {
    this.leaves = leaves;
    this.queries = queries;
  }

  ExpressionNode expression(ExpressionContext node) {
    return logical(node, Operator.OR, each(node.conjunction(), this::conjunction));
  }

  @Nullable ExpressionNode optionalExpression(@Nullable ExpressionContext node) {
    return optional(node, this::expression);
  }

  /** Also frees the value's parse tree, so that a long list is never held in both forms. */
  ExpressionNode value(ValueContext node) {
    ExpressionNode value =
        node.expression() == null ? leaves.atom(node.literal()) : expression(node.expression());
    boolean negative = node.MINUS() != null;
    node.children.clear();
    return negative ? new Signed(leaves.span(node), true, value) : value;
  }

  private ExpressionNode conjunction(ConjunctionContext node) {
    return logical(node, Operator.AND, each(node.negation(), this::negation));
  }

  private ExpressionNode logical(
      ParserRuleContext node, Operator operator, List<ExpressionNode> terms) {
    return terms.size() == 1
        ? terms.get(0)
        : new LogicalOperation(leaves.span(node), operator, terms);
  }

  private ExpressionNode negation(NegationContext node) {
    ExpressionNode result = sum(node.getStart(), node.sum());
    for (TestContext test : node.test()) {
      Span span = leaves.span(node.getStart(), test.getStop());
      ExpressionNode plain = test(span, result, test);
      result = test.getToken(SqlLexer.NOT, 0) == null ? plain : new Not(span, plain);
    }
    for (int nots = node.NOT().size(); nots > 0; nots--) {
      result = new Not(leaves.span(node), result);
    }
    return result;
  }

  /** The test without its NOT. */
  private ExpressionNode test(Span span, ExpressionNode value, TestContext test) {
    if (test instanceof ComparisonContext comparison) {
      return new Comparison(span, operatorOf(comparison.getStart()), value, sum(comparison.sum()));
    } else if (test instanceof QuantifiedContext any) {
      return new Quantified(
          span, operatorOf(any.getStart()), any.ALL() != null, value, queries.apply(any.query()));
    } else if (test instanceof QuantifiedArrayContext any) {
      return new SessionOperation(
          span,
          any.ALL() == null ? SessionOperation.Form.ANY : SessionOperation.Form.ALL,
          operatorOf(any.getStart()).name(),
          List.of(value, expression(any.expression())));
    } else if (test instanceof InQueryContext in) {
      return new Quantified(span, Operator.EQUAL, false, value, queries.apply(in.query()));
    } else if (test instanceof BetweenContext between) {
      return new Between(span, value, sum(between.low), sum(between.high));
    } else if (test instanceof InContext in) {
      return new InList(span, value, each(in.value(), this::value));
    } else if (test instanceof LikeContext like) {
      return new Like(
          span,
          operatorOf(like.operator),
          value,
          sum(like.pattern),
          like.escape == null ? null : sum(like.escape));
    } else if (test instanceof RegexMatchContext match) {
      String sign = match.getStart().getText();
      ExpressionNode matches = new RegexMatch(span, value, sum(match.sum()), sign.endsWith("*"));
      return sign.startsWith("!") ? new Not(span, matches) : matches;
    } else if (test instanceof IsDistinctContext distinct) {
      return new Comparison(span, Operator.IS_DISTINCT, value, sum(distinct.sum()));
    }
    int truth = ((IsContext) test).truth.getType();
    return truth == SqlLexer.NULL
        ? new IsNull(span, value)
        : new IsTruth(span, value, truth == SqlLexer.TRUE);
  }

  ExpressionNode sum(SumContext node) {
    return sum(node.getStart(), node);
  }

  private ExpressionNode sum(Token first, SumContext node) {
    List<ProductContext> terms = node.product();
    ExpressionNode result = product(terms.get(0));
    for (int i = 1; i < terms.size(); i++) {
      Span span = leaves.span(first, terms.get(i).getStop());
      Token sign = node.operators.get(i - 1);
      ExpressionNode term = product(terms.get(i));
      result =
          sign.getType() == SqlLexer.AMPERSAND
              ? new SessionOperation(span, SessionOperation.Form.BIT_AND, "", List.of(result, term))
              : new BinaryOperation(span, operatorOf(sign), result, term);
    }
    return result;
  }

  private ExpressionNode product(ProductContext node) {
    List<SignedContext> factors = node.signed();
    int end = endOfPowers(node, 0);
    ExpressionNode result = powers(factors.subList(0, end));
    while (end < factors.size()) {
      int start = end;
      end = endOfPowers(node, start);
      result =
          new BinaryOperation(
              leaves.span(node.getStart(), factors.get(end - 1).getStop()),
              operatorOf(node.operators.get(start - 1)),
              result,
              powers(factors.subList(start, end)));
    }
    return result;
  }

  /** The position after the factors that ^ joins to the one at {@code start}. */
  private static int endOfPowers(ProductContext node, int start) {
    int last = start;
    while (last < node.operators.size() && node.operators.get(last).getType() == SqlLexer.CARET) {
      last++;
    }
    return last + 1;
  }

  private ExpressionNode powers(List<SignedContext> factors) {
    ExpressionNode result = signed(factors.get(0));
    for (int i = 1; i < factors.size(); i++) {
      result =
          new BinaryOperation(
              leaves.span(factors.get(0).getStart(), factors.get(i).getStop()),
              Operator.POWER,
              result,
              signed(factors.get(i)));
    }
    return result;
  }

  private ExpressionNode signed(SignedContext node) {
    ExpressionNode operand = primary(node.primary());
    for (SuffixContext suffix : node.suffix()) {
      operand = suffixed(leaves.span(node.getStart(), suffix.getStop()), operand, suffix);
    }
    return node.signs.isEmpty()
        ? operand
        : new Signed(leaves.span(node), node.MINUS().size() % 2 == 1, operand);
  }

  private ExpressionNode suffixed(Span span, ExpressionNode operand, SuffixContext suffix) {
    if (suffix instanceof JsonStepContext step) {
      return new BinaryOperation(
          span, operatorOf(step.arrow), operand, leaves.atom(step.literal()));
    } else if (suffix instanceof SubscriptContext subscript) {
      return new SessionOperation(
          span,
          SessionOperation.Form.SUBSCRIPT,
          "",
          List.of(operand, expression(subscript.expression())));
    } else if (suffix instanceof SuffixCastContext cast) {
      return new Cast(span, Operator.CAST, operand, leaves.type(cast.type()));
    }
    AtTimeZoneContext at = (AtTimeZoneContext) suffix;
    ExpressionNode zone = primary(at.primary());
    return new FunctionCall(
        span,
        "TIMEZONE",
        List.of(
            at.type() == null ? zone : new Cast(span, Operator.CAST, zone, leaves.type(at.type())),
            operand));
  }

  private ExpressionNode primary(PrimaryContext node) {
    if (node instanceof ConstantContext) {
      return leaves.atom(node);
    } else if (node instanceof ColumnContext column) {
      return column(column.columnReference());
    }
    Span span = leaves.span(node);
    if (node instanceof CallContext call) {
      return new CallTreeBuilder(leaves, this).call(call);
    } else if (node instanceof PositionContext position) {
      return new FunctionCall(span, "STRPOS", List.of(sum(position.whole), sum(position.part)));
    } else if (node instanceof SubqueryContext subquery) {
      Query query = queries.apply(subquery.query());
      return subquery.EXISTS() == null ? new ScalarQuery(span, query) : new Exists(span, query);
    } else if (node instanceof ArrayContext array) {
      return array.query() == null
          ? new SessionOperation(
              span, SessionOperation.Form.ARRAY, "", each(array.value(), this::value))
          : new SessionOperation(
              span,
              SessionOperation.Form.ARRAY_OF_QUERY,
              "",
              List.of(new ScalarQuery(span, SelectQuery.arrayOf(queries.apply(array.query())))));
    } else if (node instanceof IntervalContext interval) {
      Atom amount =
          interval.STRING() == null
              ? leaves.atom(interval.count())
              : leaves.constant(interval.STRING().getSymbol());
      return new IntervalConstant(
          span, interval.MINUS() != null, amount, optional(interval.unit, Token::getText));
    } else if (node instanceof TypedConstantContext typed) {
      return new TypedConstant(
          span,
          leaves.type(typed.children.subList(0, typed.getChildCount() - 1), span),
          leaves.constant(typed.getStop()));
    } else if (node instanceof SearchedCaseContext choice) {
      return new Case(
          span,
          optionalExpression(choice.operand),
          each(choice.whenClause(), this::when),
          optionalExpression(choice.otherwise));
    } else if (node instanceof CastContext cast) {
      return new Cast(
          span,
          operatorOf(cast.getStart()),
          expression(cast.expression()),
          leaves.type(cast.type()));
    } else if (node instanceof ExtractContext extract) {
      Token part =
          extract.name() == null ? extract.STRING().getSymbol() : extract.name().getStart();
      return new Extract(
          span,
          new Identifier(leaves.span(part, part), Names.unquoted(part.getText())),
          expression(extract.expression()));
    } else if (node instanceof TextMatchContext match) {
      return new MatchAgainst(
          span,
          each(
              match.searchedText(),
              text ->
                  new ExpressionNode.Searched(
                      column(text.columnReference()), leaves.steps(text.jsonSteps()))),
          against(match.search()));
    } else if (node instanceof HighlightContext call) {
      return new ExpressionNode.Highlight(
          span,
          expression(call.text),
          against(call.search()),
          optional(call.length, this::expression));
    }
    ParenthesizedContext list = (ParenthesizedContext) node;
    List<ExpressionNode> values = each(list.expression(), this::expression);
    ExpressionNode whole =
        values.size() == 1 ? new Parenthesized(span, values.get(0)) : new RowValue(span, values);
    return list.name() == null
        ? whole
        : new SessionOperation(
            span, SessionOperation.Form.FIELD, leaves.name(list.name()).value(), List.of(whole));
  }

  private WhenClause when(WhenClauseContext node) {
    return new WhenClause(leaves.span(node), expression(node.condition), expression(node.result));
  }

  private ColumnReference column(ColumnReferenceContext node) {
    return new ColumnReference(
        leaves.span(node), each(node.name(), leaves::name), leaves.field(node.field()));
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
      case SqlLexer.CAST -> Operator.CAST;
      case SqlLexer.TRY_CAST -> Operator.TRY_CAST;
      default -> throw new IllegalArgumentException(sign.getText());
    };
  }

  private ExpressionNode.Against against(SearchContext node) {
    return new ExpressionNode.Against(
        expression(node.expression()),
        optional(node.optionList(), new ClauseTreeBuilder(leaves)::options));
  }
}
