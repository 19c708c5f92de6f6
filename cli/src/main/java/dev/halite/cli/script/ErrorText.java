package dev.halite.cli.script;

import dev.halite.cli.output.TerminalText;
import dev.halite.connectors.client.HaliteClientException;
import java.util.Optional;

/** How a statement's failure is printed. */
final class ErrorText {
  private ErrorText() {}

  /**
   * The error with its position in the script and, where the server gave one, the line with a caret
   * under the place.
   */
  static String of(HaliteClientException failure, ScriptStatement statement, String source) {
    int line = failure.line().orElse(1);
    int column = failure.column().orElse(1);
    String heading =
        "%s%d:%d: error %s: %s"
            .formatted(
                source,
                statement.line() + line - 1,
                line == 1 ? statement.column() + column - 1 : column,
                failure.code(),
                failure.getMessage());
    Optional<String> culprit =
        failure.line().isEmpty()
            ? Optional.empty()
            : statement.text().lines().skip(line - 1).findFirst();
    return TerminalText.escape(heading)
        + "\n"
        + culprit.map(text -> excerpt(text, column)).orElse("");
  }

  private static String excerpt(String line, int column) {
    int[] characters =
        line.codePoints().map(each -> Character.isISOControl(each) ? ' ' : each).toArray();
    int caret = Math.min(column - 1, characters.length);
    int from = Math.max(0, caret - 70);
    int to = Math.min(characters.length, caret + 40);
    return "  "
        + new String(characters, from, to - from)
        + "\n  "
        + " ".repeat(TerminalText.width(new String(characters, from, caret - from)))
        + "^\n";
  }
}
