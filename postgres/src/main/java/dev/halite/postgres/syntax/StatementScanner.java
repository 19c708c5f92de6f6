package dev.halite.postgres.syntax;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.MemoryAccount;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a text into tokens by PostgreSQL's rules, and the tokens into statements. */
final class StatementScanner {
  private static final long LEXEME_BYTES = 48;
  private static final int LEXEMES_PER_CLAIM = 1024;
  private static final Pattern DOLLAR_TAG =
      Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\p{N}_]*+)?\\$");

  private final String text;
  private final MemoryAccount memory;
  private int at;

  StatementScanner(String text, MemoryAccount memory) {
    this.text = text;
    this.memory = memory;
  }

  /** The tokens of the next statement, without its semicolon; none at the end of the text. */
  List<Lexeme> next() {
    List<Lexeme> statement = new ArrayList<>();
    while (skipSpace()) {
      int start = at;
      Lexeme.Kind kind = scan();
      Lexeme lexeme = new Lexeme(kind, text, start, at);
      if (!lexeme.is(";")) {
        statement.add(lexeme);
        if (statement.size() % LEXEMES_PER_CLAIM == 0) {
          memory.claim(LEXEMES_PER_CLAIM * LEXEME_BYTES);
        }
      } else if (!statement.isEmpty()) {
        break;
      }
    }
    return statement;
  }

  private Lexeme.Kind scan() {
    char first = text.charAt(at);
    if (first == '\'' || first == '"' || first == '`') {
      skipQuoted(false);
      return first == '\'' ? Lexeme.Kind.STRING : Lexeme.Kind.QUOTED_NAME;
    } else if ((first == 'e' || first == 'E') && text.startsWith("'", at + 1)) {
      at++;
      skipQuoted(true);
      return Lexeme.Kind.ESCAPED_STRING;
    } else if (isDigit(first)) {
      skipWhile(next -> isDigit(next) || next == '.');
      return Lexeme.Kind.NUMBER;
    } else if (isLetter(first)) {
      skipWhile(next -> isLetter(next) || isDigit(next) || next == '$');
      return Lexeme.Kind.WORD;
    } else if (first == '$' && at + 1 < text.length() && isDigit(text.charAt(at + 1))) {
      at++;
      skipWhile(StatementScanner::isDigit);
      return Lexeme.Kind.PARAMETER;
    } else if (first == '$' && skipDollarQuoted()) {
      return Lexeme.Kind.DOLLAR_STRING;
    }
    at += text.startsWith("::", at) ? 2 : 1;
    return Lexeme.Kind.SYMBOL;
  }

  /** Returns whether a token follows. */
  private boolean skipSpace() {
    while (true) {
      skipWhile(StatementScanner::isSpace);
      if (text.startsWith("--", at)) {
        skipWhile(next -> next != '\n' && next != '\r');
      } else if (text.startsWith("/*", at)) {
        skipComment();
      } else {
        return at < text.length();
      }
    }
  }

  /** Comments nest. */
  private void skipComment() {
    int start = at;
    int depth = 0;
    do {
      if (at >= text.length()) {
        throw unclosed("comment", start, "*/");
      }
      int change = text.startsWith("/*", at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
      depth += change;
      at += change == 0 ? 1 : 2;
    } while (depth > 0);
  }

  private void skipQuoted(boolean backslashes) {
    int start = at;
    char quote = text.charAt(at++);
    while (at < text.length()) {
      char next = text.charAt(at++);
      if ((backslashes && next == '\\')
          || (next == quote && at < text.length() && text.charAt(at) == quote)) {
        at++;
      } else if (next == quote) {
        return;
      }
    }
    throw unclosed(quote == '\'' ? "text" : "name", start, String.valueOf(quote));
  }

  private boolean skipDollarQuoted() {
    Matcher tag = DOLLAR_TAG.matcher(text).region(at, text.length());
    if (!tag.lookingAt()) {
      return false;
    }
    int close = text.indexOf(tag.group(), tag.end());
    if (close < 0) {
      throw unclosed("text", at, tag.group());
    }
    at = close + tag.group().length();
    return true;
  }

  private void skipWhile(IntPredicate test) {
    while (at < text.length() && test.test(text.charAt(at))) {
      at++;
    }
  }

  private HaliteException unclosed(String what, int start, String end) {
    return ErrorPositions.locate(
        ErrorCode.SYNTAX.error("This %s is not closed. End it with %s.", what, end), text, start);
  }

  private static boolean isDigit(int next) {
    return next >= '0' && next <= '9';
  }

  private static boolean isLetter(int next) {
    return next == '_' || Character.isLetter(next) || (next > Ascii.MAX && !isSpace(next));
  }

  private static boolean isSpace(int next) {
    return CharMatcher.whitespace().matches((char) next) || next == '\uFEFF';
  }
}
