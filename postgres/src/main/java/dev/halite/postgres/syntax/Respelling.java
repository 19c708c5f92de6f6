package dev.halite.postgres.syntax;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Ints;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.SqlState;
import dev.halite.config.values.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Rewrites the tokens that PostgreSQL spells differently from the engine: parameters, strings,
 * comments, and schemas before names. Everything else is copied.
 */
final class Respelling {
  private static final int MOST_PARAMETERS = 65_535;
  private static final List<String> CALLS_WITHOUT_PARENTHESES =
      List.of("current_user", "current_role", "session_user", "current_schema", "current_catalog");

  /** The collations that order by code point, as Halite does. */
  private static final List<String> COLLATIONS = List.of("default", "C", "POSIX", "ucs_basic");

  /** The longer come first. */
  private static final Map<String, String> LIKE_SYMBOLS =
      ImmutableMap.of("!~~*", "NOT ILIKE", "!~~", "NOT LIKE", "~~*", "ILIKE", "~~", "LIKE");

  private final List<Lexeme> tokens;
  private final String source;
  private final StringBuilder text = new StringBuilder();
  private final List<Integer> marks = new ArrayList<>();
  private final NavigableMap<Integer, Integer> origins = new TreeMap<>();
  private int copied;
  private int at;

  private Respelling(List<Lexeme> tokens) {
    this.tokens = tokens;
    this.source = tokens.get(0).source();
    this.copied = tokens.get(0).start();
    origins.put(0, copied);
  }

  static EngineSql of(List<Lexeme> tokens) {
    return new Respelling(tokens).respell();
  }

  private EngineSql respell() {
    for (at = 0; at < tokens.size(); at++) {
      Lexeme token = tokens.get(at);
      int gap = at == 0 ? token.start() : tokens.get(at - 1).end();
      if (token.start() - gap > 1 && source.substring(gap, token.start()).contains("/*")) {
        replace(gap, token.start(), " ");
      }
      switch (token.kind()) {
        case PARAMETER -> parameter(token);
        case ESCAPED_STRING, DOLLAR_STRING -> replace(1, " " + ValueText.quoted(token.value()));
        case WORD, QUOTED_NAME -> name(token);
        default -> symbol(token);
      }
    }
    text.append(source, copied, tokens.get(tokens.size() - 1).end());
    return new EngineSql(text.toString(), source, marks, origins);
  }

  private void parameter(Lexeme token) {
    Integer number = Ints.tryParse(token.text().substring(1));
    if (number == null || number < 1 || number > MOST_PARAMETERS) {
      throw token.locate(
          SqlState.UNDEFINED_PARAMETER.error(
              "There is no parameter %.20s. They count from $1 to $%d.",
              token.text(), MOST_PARAMETERS));
    }
    marks.add(number - 1);
    boolean castCount =
        (is(-1, "limit") || is(-1, "offset"))
            && is(1, "::")
            && (is(2, "integer") || is(2, "int") || is(2, "bigint"));
    replace(castCount ? 3 : 1, "?");
  }

  private void name(Lexeme token) {
    if (is(1, ".") && isNeedlessSchema(token)) {
      replace(2, is(-1, ".") ? "" : " ");
    } else if (token.is("operator") && is(1, "(") && is(2, "pg_catalog") && is(3, ".")) {
      operator();
    } else if (token.is("collate") && at + 1 < tokens.size()) {
      collation(token);
    } else if (!is(1, "(")
        && !is(-1, ".")
        && !is(-1, "as")
        && CALLS_WITHOUT_PARENTHESES.stream().anyMatch(token::is)) {
      replace(1, token.text() + "()");
    }
  }

  /**
   * The engine has databases where PostgreSQL has schemas, and no prefix for a function or a type.
   */
  private boolean isNeedlessSchema(Lexeme token) {
    if (token.names("public")) {
      return !(is(3, ".") && tokens.get(at + 2).names("public"));
    }
    return (token.names("pg_catalog") || token.names("information_schema"))
        && (is(3, "(") || is(3, ".") || is(-1, "::") || is(-1, "as"));
  }

  /** {@code OPERATOR(pg_catalog.~)} is {@code ~}. */
  private void operator() {
    StringBuilder symbol = new StringBuilder();
    int length = 4;
    while (at + length < tokens.size() && !is(length, ")")) {
      symbol.append(tokens.get(at + length++).text());
    }
    if (is(length, ")")) {
      replace(
          length + 1, " " + LIKE_SYMBOLS.getOrDefault(symbol.toString(), symbol.toString()) + " ");
    }
  }

  private void symbol(Lexeme token) {
    if (token.is("?")) {
      throw token.locate(
          ErrorCode.SYNTAX.error(
              "Over this protocol a parameter is written $1, $2 and so on, not ?."));
    } else if (token.is("~") || token.is("!")) {
      LIKE_SYMBOLS.keySet().stream()
          .filter(symbol -> source.startsWith(symbol, token.start()))
          .findFirst()
          .ifPresent(symbol -> replace(symbol.length(), " " + LIKE_SYMBOLS.get(symbol) + " "));
    }
  }

  private void collation(Lexeme token) {
    int offset = is(1, "pg_catalog") && is(2, ".") && at + 3 < tokens.size() ? 3 : 1;
    Lexeme name = tokens.get(at + offset);
    if (name.isName() && COLLATIONS.contains(name.value())) {
      replace(offset + 1, " ");
    } else if (name.kind() == Lexeme.Kind.QUOTED_NAME) {
      throw token.locate(
          SqlState.FEATURE_NOT_SUPPORTED.error(
              "There is no collation %s. Text is ordered by code point: leave out COLLATE.",
              name.text()));
    }
  }

  private boolean is(int offset, String word) {
    return at + offset >= 0 && at + offset < tokens.size() && tokens.get(at + offset).is(word);
  }

  /** Replaces this token and those after it, {@code count} in all. */
  private void replace(int count, String replacement) {
    int start = tokens.get(at).start();
    at += count - 1;
    replace(start, tokens.get(at).end(), replacement);
  }

  private void replace(int start, int end, String replacement) {
    text.append(source, copied, start).append(replacement);
    copied = end;
    origins.put(text.length(), end);
  }
}
