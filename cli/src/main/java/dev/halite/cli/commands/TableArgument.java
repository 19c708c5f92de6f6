package dev.halite.cli.commands;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table as named on the command line: {@code name} or {@code database.name}, either part in
 * quotes if it holds a dot or a quote. Inside quotes a quote is doubled, as in SQL.
 */
record TableArgument(@Nullable String database, String name) {
  private static final String PART = "(\"(?:[^\"]|\"\")++\"|`(?:[^`]|``)++`|[^.\"`]+)";
  private static final Pattern NAME = Pattern.compile("(?:" + PART + "\\.)?" + PART);

  static TableArgument parse(String argument) {
    Matcher parts = NAME.matcher(argument);
    if (!parts.matches()) {
      throw new UsageException(
          "'"
              + argument
              + "' is not a table. Write TABLE or DATABASE.TABLE. Put a name that has a dot or a"
              + " quote in double quotes, and double each one inside.");
    }
    return new TableArgument(
        parts.group(1) == null ? null : unquote(parts.group(1)), unquote(parts.group(2)));
  }

  private static String unquote(String part) {
    String quote = part.substring(0, 1);
    return quote.equals("\"") || quote.equals("`")
        ? part.substring(1, part.length() - 1).replace(quote + quote, quote)
        : part;
  }
}
