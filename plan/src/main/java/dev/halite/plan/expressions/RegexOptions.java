package dev.halite.plan.expressions;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;

/** PostgreSQL's flags for a regular expression, and its defaults, in RE2's terms. */
public record RegexOptions(int flags, boolean global) {
  public static final RegexOptions DEFAULT = new RegexOptions(Pattern.DOTALL, false);

  /**
   * An escape, a class, a quantifier that prefers the shortest match (the group), or any other
   * character.
   */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\\\\Q.*?(?:\\\\E|$)|\\\\.|\\[\\^?]?(?:\\[:\\w+:]|\\\\.|[^]])*]|([*+?}]\\?)|.");

  /** Reads the flags of a function, or throws INVALID_VALUE. */
  public static RegexOptions of(String letters, Operator function) {
    int lines = Pattern.DOTALL;
    int letterCase = 0;
    boolean global = false;
    for (int i = 0; i < letters.length(); i++) {
      switch (letters.charAt(i)) {
        case 'i' -> letterCase = Pattern.CASE_INSENSITIVE;
        case 'c' -> letterCase = 0;
        case 's' -> lines = Pattern.DOTALL;
        case 'n', 'm' -> lines = Pattern.MULTILINE;
        case 'g' -> global = true;
        default -> throw refusal(letters, function);
      }
    }
    if (global && function != Operator.REGEXP_REPLACE) {
      throw refusal(letters, function);
    }
    return new RegexOptions(lines | letterCase, global);
  }

  /**
   * Compiles a pattern that prefers the longest match, unless it has a quantifier such as {@code
   * *?}. Throws INVALID_VALUE.
   */
  public Regex compile(String pattern) {
    StringBuilder translated = new StringBuilder();
    int preference = Pattern.LONGEST_MATCH;
    // A pattern that is too long is refused whatever follows, so the rest is not read.
    String start = pattern.substring(0, Math.min(pattern.length(), Regex.LARGEST_PROGRAM + 1));
    for (Matcher token = TOKEN.matcher(start); token.find(); ) {
      preference = token.group(1) == null ? preference : 0;
      translated.append(
          switch (token.group()) {
            case "\\y" -> "\\b";
            case "\\Y" -> "\\B";
            case "\\Z" -> "\\z";
            default -> token.group();
          });
    }
    return Regex.of(
        translated.toString(),
        flags | preference,
        cause ->
            ErrorCode.INVALID_VALUE.error(
                "The regular expression '%.60s' cannot be used: %s.", pattern, cause));
  }

  private static HaliteException refusal(String letters, Operator function) {
    return ErrorCode.INVALID_VALUE.error(
        "%s does not take the flags '%.20s'. Use i to ignore case, n to match within lines, and in"
            + " REGEXP_REPLACE g for every match.",
        function, letters);
  }
}
