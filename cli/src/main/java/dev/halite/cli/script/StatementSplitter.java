package dev.halite.cli.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Splits text into statements at the semicolons outside quotes and comments. It takes a line at a
 * time, so a statement can run as soon as it is complete. A doubled quote needs no rule of its own:
 * it ends one quotation and starts the next. {@code StatementEndsTest} checks this class against
 * the grammar.
 */
public final class StatementSplitter {
  private static final String LINE_END = "\n";
  private static final Pattern AFTER_LINE_END = Pattern.compile("(?<=\n)");

  private final StringBuilder text = new StringBuilder();

  /** The delimiter that ends the open quotation or comment; empty if none is open. */
  private String closer = "";

  private int line = 1;
  private int startLine;
  private int startColumn;

  /** The statements of a whole text, or nothing if the last one still lacks its semicolon. */
  public static Optional<List<ScriptStatement>> ofFinished(String text) {
    StatementSplitter splitter = new StatementSplitter();
    List<ScriptStatement> statements = splitter.feedLines(text + LINE_END);
    return splitter.isPending() ? Optional.empty() : Optional.of(statements);
  }

  /** Takes any number of lines, and returns the statements that they complete. */
  public List<ScriptStatement> feedLines(String lines) {
    return AFTER_LINE_END.splitAsStream(lines).flatMap(each -> feed(each).stream()).toList();
  }

  /** Takes the next line, with its line end, and returns the statements that it completes. */
  List<ScriptStatement> feed(String chunk) {
    List<ScriptStatement> complete = new ArrayList<>();
    int at = 0;
    while (at < chunk.length()) {
      if (closer.isEmpty() && chunk.charAt(at) == ';') {
        take().ifPresent(complete::add);
        at++;
        continue;
      }
      boolean starts = text.isEmpty() && closer.isEmpty() && isCode(chunk, at);
      if (starts) {
        startLine = line;
        startColumn = chunk.codePointCount(0, at) + 1;
      }
      int next = closer.isEmpty() ? open(chunk, at) : close(chunk, at);
      if (starts || !text.isEmpty()) {
        text.append(chunk, at, next);
      }
      at = next;
    }
    line++;
    return complete;
  }

  /** Whether a statement or a comment is waiting for more lines. */
  boolean isPending() {
    return !text.isEmpty() || !closer.isEmpty();
  }

  /**
   * Ends the input: the last statement needs no semicolon. An open comment is passed on, for the
   * server to refuse.
   */
  public Optional<ScriptStatement> finish() {
    return text.isEmpty() && closer.equals("*/")
        ? Optional.of(new ScriptStatement("/*", line - 1, 1))
        : take();
  }

  private Optional<ScriptStatement> take() {
    int end = text.length();
    while (end > 0 && isSpace(text.charAt(end - 1))) {
      end--;
    }
    String statement = text.substring(0, end);
    text.setLength(0);
    return statement.isEmpty()
        ? Optional.empty()
        : Optional.of(new ScriptStatement(statement, startLine, startColumn));
  }

  private static boolean isCode(String chunk, int at) {
    return !isSpace(chunk.charAt(at)) && !chunk.startsWith("--", at) && !chunk.startsWith("/*", at);
  }

  /** The grammar's spaces: Unicode's White_Space, and the byte order mark. */
  private static boolean isSpace(char character) {
    return Character.isSpaceChar(character) || "\t\n\u000B\f\r\u0085\uFEFF".indexOf(character) >= 0;
  }

  private int open(String chunk, int at) {
    if (chunk.startsWith("--", at) || chunk.startsWith("/*", at)) {
      closer = chunk.charAt(at) == '-' ? LINE_END : "*/";
      return at + 2;
    }
    char first = chunk.charAt(at);
    if (first == '\'' || first == '"' || first == '`') {
      closer = String.valueOf(first);
    }
    return at + 1;
  }

  private int close(String chunk, int at) {
    int found = closer.equals(LINE_END) ? lineEnd(chunk, at) : chunk.indexOf(closer, at);
    if (found < 0) {
      return chunk.length();
    }
    int next = found + closer.length();
    closer = "";
    return next;
  }

  /** As in the grammar, a carriage return ends a comment too. */
  private static int lineEnd(String chunk, int from) {
    return chunk.replace('\r', '\n').indexOf('\n', from);
  }
}
