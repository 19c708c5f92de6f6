package dev.halite.cli.shell;

import dev.halite.cli.script.StatementSplitter;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells JLine when Enter ends the input, and which word Tab completes. */
final class InputParser implements Parser {
  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE
        && ShellCommand.of(line).isEmpty()
        && StatementSplitter.ofFinished(line).isEmpty()) {
      throw new EOFError(-1, cursor, "The statement has no semicolon yet");
    }
    int start = cursor;
    while (start > 0 && Character.isJavaIdentifierPart(line.codePointBefore(start))) {
      start = line.offsetByCodePoints(start, -1);
    }
    if (start > 0 && line.charAt(start - 1) == '"') {
      start--;
    }
    return new Word(line, cursor, line.substring(start, cursor));
  }

  /** SQL has no escape character. */
  @Override
  public boolean isEscapeChar(char character) {
    return false;
  }

  /** The part of a name that stands before the cursor. */
  private record Word(String line, int cursor, String word) implements CompletingParsedLine {
    @Override
    public int wordCursor() {
      return word.length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word);
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return word.length();
    }

    @Override
    public int rawWordLength() {
      return word.length();
    }
  }
}
