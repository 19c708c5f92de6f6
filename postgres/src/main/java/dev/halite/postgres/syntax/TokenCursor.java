package dev.halite.postgres.syntax;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Reads the tokens of one statement from front to back. */
final class TokenCursor {
  private final List<Lexeme> tokens;
  private int at;

  TokenCursor(List<Lexeme> tokens) {
    this.tokens = tokens;
  }

  boolean hasNext() {
    return at < tokens.size();
  }

  boolean sees(String... words) {
    for (int i = 0; i < words.length; i++) {
      if (at + i >= tokens.size() || !tokens.get(at + i).is(words[i])) {
        return false;
      }
    }
    return true;
  }

  /** Takes the words if all of them come next. */
  boolean accept(String... words) {
    boolean found = sees(words);
    at += found ? words.length : 0;
    return found;
  }

  /** Takes one of the words, if it comes next. */
  boolean acceptAny(String... words) {
    return Arrays.stream(words).anyMatch(this::accept);
  }

  /** Takes the first of these words that comes next, if any does. */
  void skipAny(String... words) {
    at += Arrays.stream(words).anyMatch(this::sees) ? 1 : 0;
  }

  void expect(String word) {
    if (!accept(word)) {
      throw expected(word.toUpperCase(Locale.ROOT));
    }
  }

  void expectEnd() {
    if (hasNext()) {
      throw expected("the end of the statement");
    }
  }

  String name() {
    if (!hasNext() || !tokens.get(at).isName()) {
      throw expected("a name");
    }
    return tokens.get(at++).value();
  }

  /** A name that may have dots. */
  String path() {
    StringBuilder path = new StringBuilder(name());
    while (accept(".")) {
      path.append('.').append(name());
    }
    return path.toString();
  }

  /** A word, a string or a signed number. */
  String value() {
    String sign = accept("-") ? "-" : accept("+") ? "+" : "";
    if (!hasNext()
        || tokens.get(at).kind() == Lexeme.Kind.SYMBOL
        || tokens.get(at).kind() == Lexeme.Kind.PARAMETER) {
      throw expected("a constant");
    }
    return sign + tokens.get(at++).value();
  }

  /** Takes at least one token, up to one of the words outside parentheses. */
  List<Lexeme> upTo(String... words) {
    int start = at;
    for (int depth = 0;
        hasNext() && (depth > 0 || Arrays.stream(words).noneMatch(this::sees));
        at++) {
      depth += sees("(") ? 1 : sees(")") ? -1 : 0;
    }
    if (at == start) {
      throw expected("a name");
    }
    return tokens.subList(start, at);
  }

  HaliteException expected(String what) {
    Lexeme found = tokens.get(Math.min(at, tokens.size() - 1));
    return ErrorPositions.locate(
        ErrorCode.SYNTAX.error(
            "Expected %s, but found %.40s.",
            what, hasNext() ? "'" + found.text() + "'" : "the end of the statement"),
        found.source(),
        hasNext() ? found.start() : found.end());
  }
}
