package dev.halite.config.values;

import java.util.function.Consumer;

/** A JSON value as valid, compact text. Equality is by that text; see {@link JsonOrder}. */
public record JsonText(String text) {
  public boolean isArray() {
    return text.charAt(0) == '[';
  }

  /**
   * Passes on the elements of an array. The text is valid and compact, so cutting it at its own
   * commas gives them several times faster than a parser does.
   */
  public void forEachElement(Consumer<JsonText> action) {
    int last = text.length() - 1;
    int depth = 0;
    for (int start = 1, at = 1; start < last; at++) {
      char next = text.charAt(at);
      if (at == last || (next == ',' && depth == 0)) {
        action.accept(new JsonText(text.substring(start, at)));
        start = at + 1;
      } else if (next == '"') {
        at = closingQuote(at);
      } else if (next == '[' || next == '{') {
        depth++;
      } else if (next == ']' || next == '}') {
        depth--;
      }
    }
  }

  private int closingQuote(int opening) {
    int at = opening + 1;
    while (text.charAt(at) != '"') {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    return at;
  }

  @Override
  public String toString() {
    return text;
  }
}
