package dev.halite.sql.parsing;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Budget;
import dev.halite.sql.grammar.SqlLexer;
import dev.halite.sql.grammar.SqlParser.ExpressionContext;
import dev.halite.sql.grammar.SqlParser.NegationContext;
import dev.halite.sql.grammar.SqlParser.ProductContext;
import dev.halite.sql.grammar.SqlParser.SignedContext;
import dev.halite.sql.grammar.SqlParser.SumContext;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ErrorNode;
import org.antlr.v4.runtime.tree.ParseTreeListener;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Bounds the memory that a statement takes, and the stack that its expressions need. */
final class StatementLimits {
  static final int MAX_CHARACTERS = 8_000_000;
  static final int MAX_TOKENS = 1_500_000;
  static final int MAX_NESTING = 100;
  private static final int MAX_OPERATOR_DEPTH = 250;

  /**
   * The approximate size of a token with its leaf, and of a rule's node with its children's list.
   */
  private static final long NODE_BYTES = 96;

  private static final long NODE_STEPS = 64;

  private StatementLimits() {}

  static void checkLength(String sql) {
    if (sql.length() > MAX_CHARACTERS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The statement has %,d characters, and the limit is %,d. Split it, or pass long values"
              + " as parameters.",
          sql.length(), MAX_CHARACTERS);
    }
  }

  /**
   * Returns every token, including the end-of-text token. Parentheses are counted here, since the
   * parser looks ahead through them to tell a query from an expression.
   */
  static List<Token> tokensOf(SqlLexer lexer, Budget budget) {
    List<Token> tokens = new ArrayList<>();
    Token token;
    int open = 0;
    do {
      if (tokens.size() > MAX_TOKENS) {
        throw ErrorCode.LIMIT_EXCEEDED.error(
            "The statement has more than %,d words, values and signs. Split it, or send the rows"
                + " to /v1/tables/{table}/rows.",
            MAX_TOKENS);
      }
      charge(budget);
      token = lexer.nextToken();
      tokens.add(token);
      if (token.getType() == SqlLexer.CLOSE) {
        open = Math.max(0, open - 1);
      } else if (token.getType() == SqlLexer.OPEN && open++ > MAX_NESTING) {
        throw tooDeep(token);
      }
    } while (token.getType() != Token.EOF);
    return tokens;
  }

  /**
   * A chain such as {@code a + b + c} is flat in the parse tree, but one level deeper for each
   * operator once it is bound. AND, OR and IN stay flat.
   */
  static void checkOperatorDepth(ParserRuleContext tree) {
    checkOperatorDepth(tree, 0);
  }

  private static void checkOperatorDepth(ParserRuleContext node, int depthAbove) {
    int depth = depthAbove + chainedOperators(node);
    if (depth > MAX_OPERATOR_DEPTH) {
      throw SyntaxErrors.at(
          node.getStart(),
          ErrorCode.LIMIT_EXCEEDED.error(
              "An expression chains more than %d operators. Group them with parentheses; AND, OR"
                  + " and IN take any number of terms.",
              MAX_OPERATOR_DEPTH));
    }
    for (int i = 0; i < node.getChildCount(); i++) {
      if (node.getChild(i) instanceof ParserRuleContext child) {
        checkOperatorDepth(child, depth);
      }
    }
  }

  private static int chainedOperators(ParserRuleContext node) {
    if (node instanceof SumContext || node instanceof ProductContext) {
      return node.getChildCount() / 2;
    }
    return node instanceof NegationContext || node instanceof SignedContext
        ? node.getChildCount() - 1
        : 0;
  }

  private static HaliteException tooDeep(Token token) {
    return SyntaxErrors.at(
        token,
        ErrorCode.LIMIT_EXCEEDED.error(
            "Parentheses, calls and CASE nest more than %d deep. Flatten the expression; AND, OR"
                + " and IN take any number of terms.",
            MAX_NESTING));
  }

  private static void charge(Budget budget) {
    budget.keep(NODE_BYTES);
    budget.spend(NODE_STEPS);
  }

  /** Stops the parser before nested expressions exhaust its stack, or the tree its budget. */
  static final class TreeGuard implements ParseTreeListener {
    private final Budget budget;
    private int nesting;

    TreeGuard(Budget budget) {
      this.budget = budget;
    }

    @Override
    public void enterEveryRule(ParserRuleContext rule) {
      charge(budget);
      if (rule instanceof ExpressionContext && nesting++ > MAX_NESTING) {
        throw tooDeep(rule.getStart());
      }
    }

    @Override
    public void exitEveryRule(ParserRuleContext rule) {
      if (rule instanceof ExpressionContext) {
        nesting--;
      }
    }

    @Override
    public void visitTerminal(TerminalNode node) {}

    @Override
    public void visitErrorNode(ErrorNode node) {}
  }
}
