package dev.halite.postgres.syntax;

import dev.halite.config.errors.HaliteException;
import java.util.Locale;

/** A token of PostgreSQL's SQL, from {@code start} up to {@code end} in the client's text. */
record Lexeme(Kind kind, String source, int start, int end) {
  enum Kind {
    WORD,
    QUOTED_NAME,
    NUMBER,
    PARAMETER,
    SYMBOL,
    STRING,
    /** {@code E'text'}. */
    ESCAPED_STRING,
    /** {@code $tag$text$tag$}. */
    DOLLAR_STRING
  }

  String text() {
    return source.substring(start, end);
  }

  /** Whether this is the keyword or the symbol. */
  boolean is(String word) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL)
        && end - start == word.length()
        && source.regionMatches(true, start, word, 0, word.length());
  }

  boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** Whether this is the name, which is in lower case, with or without quotes. */
  boolean names(String name) {
    return kind == Kind.QUOTED_NAME ? value().equals(name) : is(name);
  }

  /** A word in lower case, and a name or a string without its quotes. */
  String value() {
    return switch (kind) {
      case WORD -> text().toLowerCase(Locale.ROOT);
      case QUOTED_NAME, STRING -> {
        String quote = source.substring(start, start + 1);
        yield source.substring(start + 1, end - 1).replace(quote + quote, quote);
      }
      case ESCAPED_STRING -> StringEscapes.decode(source.substring(start + 2, end - 1));
      case DOLLAR_STRING -> {
        int tag = source.indexOf('$', start + 1) + 1 - start;
        yield source.substring(start + tag, end - tag);
      }
      default -> text();
    };
  }

  HaliteException locate(HaliteException error) {
    return ErrorPositions.locate(error, source, start);
  }
}
