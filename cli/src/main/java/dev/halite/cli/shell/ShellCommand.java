package dev.halite.cli.shell;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line that the shell itself answers. It needs no semicolon. */
sealed interface ShellCommand {
  Pattern WORDS =
      Pattern.compile(
          """
          \\s*(?: (?<exit>exit|quit|\\\\q) | (?<help>help|\\\\?\\?)
                | use\\s+(?: (?<plain>[\\p{L}\\p{M}\\p{N}_$]+) | "(?<quoted>(?:[^"]|"")+)" )
              )[\\s;]*
          """,
          Pattern.CASE_INSENSITIVE | Pattern.COMMENTS);

  record Exit() implements ShellCommand {}

  record Help() implements ShellCommand {}

  record Use(String database) implements ShellCommand {}

  static Optional<ShellCommand> of(String input) {
    Matcher words = WORDS.matcher(input);
    if (!words.matches()) {
      return Optional.empty();
    } else if (words.group("exit") != null) {
      return Optional.of(new Exit());
    } else if (words.group("help") != null) {
      return Optional.of(new Help());
    }
    String plain = words.group("plain");
    return Optional.of(
        new Use(plain != null ? plain : words.group("quoted").replace("\"\"", "\"")));
  }
}
