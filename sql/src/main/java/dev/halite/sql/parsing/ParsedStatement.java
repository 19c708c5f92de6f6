package dev.halite.sql.parsing;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.sql.grammar.SqlLexer;
import dev.halite.sql.grammar.SqlParser;
import dev.halite.sql.grammar.SqlParser.SingleStatementContext;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.Statement;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/**
 * The syntax tree of one statement. The tree is shallow enough to traverse by recursion.
 *
 * @param parameterCount the number of {@code ?} marks
 */
public record ParsedStatement(Statement tree, int parameterCount) {

  /**
   * Parses a statement. Throws SYNTAX with a position, INVALID_QUERY for what is not supported, or
   * LIMIT_EXCEEDED. The memory of parsing stays charged to the budget.
   */
  public static ParsedStatement of(String sql, Budget budget) {
    StatementLimits.checkLength(sql);
    List<Token> tokens =
        StatementLimits.tokensOf(new SqlLexer(CharStreams.fromString(sql)), budget);
    if (tokens.size() == 1) {
      throw ErrorCode.SYNTAX.error("The statement is empty. Try SHOW TABLES.").at(1, 1);
    }
    SingleStatementContext tree = parse(tokens, SqlParser::singleStatement, budget);
    StatementLimits.checkOperatorDepth(tree);
    LeafBuilder leaves = new LeafBuilder(sql, tokens);
    return new ParsedStatement(build(tree, leaves), leaves.parameterCount());
  }

  /** Parses a statement that is known to be short, without a budget. */
  public static ParsedStatement of(String sql) {
    return of(sql, Budget.unlimited());
  }

  /**
   * Parses an expression that stands alone, and so can have no {@code ?} marks. Throws as {@link
   * #of}.
   */
  public static ExpressionNode expression(String sql, Budget budget) {
    StatementLimits.checkLength(sql);
    List<Token> tokens =
        StatementLimits.tokensOf(new SqlLexer(CharStreams.fromString(sql)), budget);
    SqlParser.SingleExpressionContext tree = parse(tokens, SqlParser::singleExpression, budget);
    StatementLimits.checkOperatorDepth(tree);
    LeafBuilder leaves = new LeafBuilder(sql, tokens);
    if (leaves.parameterCount() > 0) {
      throw ErrorCode.BAD_REQUEST.error(
          "Only the statement takes ? marks. Write the value in its place.");
    }
    return new QueryTreeBuilder(leaves).expressions().expression(tree.expression());
  }

  private static Statement build(SingleStatementContext node, LeafBuilder leaves) {
    if (node.read() != null) {
      return new QueryTreeBuilder(leaves).statement(node.read());
    } else if (node.write() != null) {
      return new WriteTreeBuilder(leaves).write(node.write());
    } else if (node.definition() != null) {
      return new DefinitionTreeBuilder(leaves).definition(node.definition());
    }
    return InspectionTreeBuilder.inspection(node.inspection(), leaves);
  }

  /** SLL prediction is much faster, but only full LL can say for sure that a statement is wrong. */
  private static <T> T parse(List<Token> tokens, Function<SqlParser, T> rule, Budget budget) {
    try {
      return rule.apply(parserOf(tokens, PredictionMode.SLL, budget));
    } catch (ParseCancellationException perhapsWrong) {
      SqlParser parser = parserOf(tokens, PredictionMode.LL, budget);
      try {
        return rule.apply(parser);
      } catch (ParseCancellationException wrong) {
        throw SyntaxErrors.explain((RecognitionException) requireNonNull(wrong.getCause()), tokens);
      }
    }
  }

  private static SqlParser parserOf(List<Token> tokens, PredictionMode mode, Budget budget) {
    SqlParser parser = new SqlParser(new CommonTokenStream(new ListTokenSource(tokens)));
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    parser.setTrimParseTree(true);
    parser.addParseListener(new StatementLimits.TreeGuard(budget));
    parser.getInterpreter().setPredictionMode(mode);
    return parser;
  }
}
