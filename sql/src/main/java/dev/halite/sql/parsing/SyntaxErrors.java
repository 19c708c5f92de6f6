package dev.halite.sql.parsing;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.sql.grammar.SqlLexer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATNConfig;
import org.antlr.v4.runtime.atn.Transition;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Turns a parser's failure into a message for the user. */
final class SyntaxErrors {
  private static final int LONGEST_QUOTED = 40;
  private static final int MOST_LISTED = 16;

  private SyntaxErrors() {}

  static HaliteException explain(RecognitionException failure, List<Token> tokens) {
    Token found = failure.getOffendingToken();
    return at(
        found,
        ErrorCode.SYNTAX.error(
            "%s", commonMistake(found, tokens).orElseGet(() -> expectation(failure))));
  }

  /** Gives an error the position of a token. */
  static HaliteException at(Token token, HaliteException error) {
    return error.at(token.getLine(), token.getCharPositionInLine() + 1);
  }

  private static Optional<String> commonMistake(Token found, List<Token> tokens) {
    int index = found.getTokenIndex();
    if (found.getType() == SqlLexer.UNCLOSED_COMMENT) {
      return Optional.of("This comment is not closed. End it with */.");
    } else if (found.getType() == SqlLexer.UNRECOGNIZED && "'\"`".contains(found.getText())) {
      return Optional.of(
          found.getText().equals("'")
              ? "This text is not closed. End it with ', and write '' for a quote inside it."
              : "This quoted name is empty or not closed. Text takes single quotes.");
    } else if (index > 0 && tokens.get(index - 1).getType() == SqlLexer.SEMICOLON) {
      return Optional.of("A second statement begins here. Send one statement a request.");
    } else if (index == 0 && found.getText().equalsIgnoreCase("TRUNCATE")) {
      return Optional.of("Halite has no TRUNCATE. Use DELETE.");
    }
    return Optional.empty();
  }

  private static String expectation(RecognitionException failure) {
    Token found = failure.getOffendingToken();
    IntervalSet expected = expectedBy(failure);
    String message = "Expected " + describe(expected) + ", but found " + quote(found) + ".";
    if (expected.contains(SqlLexer.IDENTIFIER) && Names.RESERVED.contains(found.getType())) {
      return message
          + " %s is reserved: as a name, write it in double quotes."
              .formatted(found.getText().toUpperCase(Locale.ROOT));
    }
    return message;
  }

  /** After a look-ahead, ANTLR reports the tokens expected at its start, not where it failed. */
  private static IntervalSet expectedBy(RecognitionException failure) {
    if (!(failure instanceof NoViableAltException deadEnd) || deadEnd.getDeadEndConfigs() == null) {
      return failure.getExpectedTokens();
    }
    IntervalSet expected = new IntervalSet();
    for (ATNConfig configuration : deadEnd.getDeadEndConfigs()) {
      for (Transition transition : configuration.state.getTransitions()) {
        expected.addAll(transition.label());
      }
    }
    return expected.isNil() ? failure.getExpectedTokens() : expected;
  }

  private static String describe(IntervalSet expected) {
    if (expected.contains(SqlLexer.CASE) && expected.contains(SqlLexer.OPEN)) {
      return "an expression";
    } else if (expected.contains(SqlLexer.SELECT) && expected.contains(SqlLexer.CREATE)) {
      return "a statement, such as SELECT, INSERT, UPDATE, DELETE, CREATE or SHOW";
    }
    boolean takesName = expected.contains(SqlLexer.IDENTIFIER);
    List<String> choices = new ArrayList<>();
    for (int type : (takesName ? expected.subtract(Names.NON_RESERVED) : expected).toList()) {
      String choice = describe(type);
      if (!choices.contains(choice)) {
        choices.add(choice);
      }
    }
    if (choices.size() > MOST_LISTED) {
      return "an operator, the next clause or the end of the statement";
    }
    String last = choices.remove(choices.size() - 1);
    return choices.isEmpty() ? last : String.join(", ", choices) + " or " + last;
  }

  private static String describe(int tokenType) {
    return switch (tokenType) {
      case Token.EOF, SqlLexer.SEMICOLON -> "the end of the statement";
      case SqlLexer.IDENTIFIER, SqlLexer.QUOTED_IDENTIFIER -> "a name";
      case SqlLexer.STRING, SqlLexer.BINARY -> "text in single quotes";
      case SqlLexer.INTEGER, SqlLexer.DECIMAL, SqlLexer.SCIENTIFIC -> "a number";
      case SqlLexer.NOT_EQUAL -> "'<>'";
      case SqlLexer.REGEX_MATCH -> "'~'";
      default ->
          Names.RESERVED.contains(tokenType) || Names.NON_RESERVED.contains(tokenType)
              ? SqlLexer.VOCABULARY.getSymbolicName(tokenType)
              : SqlLexer.VOCABULARY.getDisplayName(tokenType);
    };
  }

  private static String quote(Token token) {
    if (token.getType() == Token.EOF) {
      return "the end of the statement";
    }
    String text = token.getText();
    if (text.codePointCount(0, text.length()) > LONGEST_QUOTED) {
      text = text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTED)) + "...";
    }
    return token.getType() == SqlLexer.STRING ? text : "'" + text + "'";
  }
}
