package dev.halite.postgres.syntax;

import com.google.common.base.CharMatcher;
import dev.halite.config.errors.HaliteException;

/** Converts between the line and column of an error and an index in a text. */
public final class ErrorPositions {
  private ErrorPositions() {}

  /** The error at an index, in place of any position that it had. */
  static HaliteException locate(HaliteException error, String text, int index) {
    int lineStart = text.lastIndexOf('\n', index - 1) + 1;
    return error.withPosition(
        new HaliteException.Position(
            1 + CharMatcher.is('\n').countIn(text.substring(0, lineStart)),
            1 + text.codePointCount(lineStart, index)));
  }

  static int indexOf(HaliteException.Position position, String text) {
    int index = 0;
    for (int line = 1; line < position.line(); line++) {
      index = text.indexOf('\n', index) + 1;
    }
    return text.offsetByCodePoints(
        index, Math.min(position.column() - 1, text.codePointCount(index, text.length())));
  }

  /** The position as the protocol gives it: in characters, from 1. */
  public static int characterOf(HaliteException.Position position, String text) {
    return 1 + text.codePointCount(0, indexOf(position, text));
  }
}
