package dev.halite.sql.parsing;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.sql.grammar.SqlLexer;
import dev.halite.sql.grammar.SqlParser;
import dev.halite.sql.grammar.SqlParser.SingleStatementContext;
import java.util.Arrays;
import java.util.List;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** One statement as a parse tree, which is shallow enough to walk by recursion. */
public final class ParsedStatement {
  private final SingleStatementContext tree;
  private final int[] parameterOffsets;

  private ParsedStatement(SingleStatementContext tree, int[] parameterOffsets) {
    this.tree = tree;
    this.parameterOffsets = parameterOffsets;
  }

  /**
   * Parses a statement. Throws SYNTAX with a position, INVALID_QUERY for a join or a subquery, or
   * LIMIT_EXCEEDED. The budget keeps the memory of the tree.
   */
  public static ParsedStatement of(String sql, Budget budget) {
    StatementLimits.checkLength(sql);
    List<Token> tokens =
        StatementLimits.tokensOf(new SqlLexer(CharStreams.fromString(sql)), budget);
    if (tokens.size() == 1) {
      throw ErrorCode.SYNTAX.error("The statement is empty. Try SHOW TABLES.").at(1, 1);
    }
    SingleStatementContext tree = parse(tokens, budget);
    StatementLimits.checkOperatorDepth(tree);
    return new ParsedStatement(
        tree,
        tokens.stream()
            .filter(token -> token.getType() == SqlLexer.PARAMETER)
            .mapToInt(Token::getStartIndex)
            .toArray());
  }

  /** For a statement that is known to be short. */
  public static ParsedStatement of(String sql) {
    return of(sql, Budget.unlimited());
  }

  public SingleStatementContext tree() {
    return tree;
  }

  /** The number of {@code ?} marks. */
  public int parameterCount() {
    return parameterOffsets.length;
  }

  /** Which of the {@code ?} marks this one is, counting from 0. */
  public int parameterIndex(Token mark) {
    return Arrays.binarySearch(parameterOffsets, mark.getStartIndex());
  }

  /** SLL prediction is much faster, but only full LL can say for sure that a statement is wrong. */
  private static SingleStatementContext parse(List<Token> tokens, Budget budget) {
    try {
      return parserOf(tokens, PredictionMode.SLL, budget).singleStatement();
    } catch (ParseCancellationException perhapsWrong) {
      SqlParser parser = parserOf(tokens, PredictionMode.LL, budget);
      try {
        return parser.singleStatement();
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
