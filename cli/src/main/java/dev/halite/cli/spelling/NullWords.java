package dev.halite.cli.spelling;

import java.util.regex.Pattern;

/** Words that programs write for a missing value. None is NULL without {@code --null}. */
public final class NullWords {
  private static final int LONGEST = 8;
  private static final Pattern WORD =
      Pattern.compile(
          " *(null|none|nil|n/?a|n\\.a\\.|unknown|\\\\N|-{1,3}|[\u2013\u2014]|\\?|#[a-z/0]+[!?]?)"
              + " *",
          Pattern.CASE_INSENSITIVE);

  private NullWords() {}

  public static boolean contains(String text) {
    return !text.isEmpty()
        && !Character.isDigit(text.charAt(text.length() - 1))
        && text.length() <= LONGEST
        && WORD.matcher(text).matches();
  }
}
