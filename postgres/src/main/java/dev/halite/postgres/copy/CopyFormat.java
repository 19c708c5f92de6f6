package dev.halite.postgres.copy;

import com.google.common.base.CharMatcher;
import dev.halite.config.errors.SqlState;
import dev.halite.postgres.types.TextFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options of a COPY. The delimiter, the quote and the escape are ASCII.
 *
 * @param nullText what stands for NULL, unless it is quoted or escaped
 */
public record CopyFormat(
    boolean csv, char delimiter, String nullText, boolean header, char quote, char escape) {
  /** The control characters that the text format writes as a backslash and the matching letter. */
  static final String CONTROLS = "\b\f\n\r\t\u000B";

  static final String CONTROL_LETTERS = "bfnrtv";
  static final String END_MARK = "\\.";
  private static final List<String> OPTIONS =
      List.of("format", "delimiter", "null", "header", "quote", "escape", "encoding");

  /** Checks the options, which are named in lower case. */
  public static CopyFormat of(Map<String, String> options) {
    for (String name : options.keySet()) {
      if (!OPTIONS.contains(name)) {
        throw SqlState.FEATURE_NOT_SUPPORTED.error(
            "COPY has no option %s. It takes %s.", name, String.join(", ", OPTIONS));
      }
    }
    String format = options.getOrDefault("format", "text");
    boolean csv = format.equalsIgnoreCase("csv");
    if (!csv && !format.equalsIgnoreCase("text")) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error("COPY has no format %s. Use text or csv.", format);
    } else if (!csv && (options.containsKey("quote") || options.containsKey("escape"))) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(
          "QUOTE and ESCAPE belong to CSV. Add FORMAT csv, or leave them out.");
    } else if (!options.getOrDefault("encoding", "utf8").matches("(?i)utf-?8")) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(
          "COPY takes only the encoding UTF8. Convert the file.");
    }
    char quote = character(options, "quote", '"');
    char delimiter = character(options, "delimiter", csv ? ',' : '\t');
    String nullText = options.getOrDefault("null", csv ? "" : "\\N");
    if (csv ? delimiter == quote : String.valueOf(delimiter).matches("[\\\\.a-z0-9]")) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          "The delimiter %s has another meaning in this format. Choose another.", delimiter);
    } else if (CharMatcher.anyOf("\r\n" + delimiter + (csv ? quote : "")).matchesAnyOf(nullText)) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          "The text for NULL holds a delimiter, a quote or a line break. Choose another.");
    }
    boolean header =
        TextFormat.parseBoolean(options.getOrDefault("header", "false"))
            .orElseThrow(() -> SqlState.FEATURE_NOT_SUPPORTED.error("HEADER takes true or false."));
    return new CopyFormat(
        csv, delimiter, nullText, header, quote, character(options, "escape", quote));
  }

  /** One row, with its line break. */
  public String line(List<? extends @Nullable String> values) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < values.size(); i++) {
      String value = values.get(i);
      if (i > 0) {
        line.append(delimiter);
      }
      if (value == null) {
        line.append(nullText);
      } else if (csv) {
        appendQuoted(line, value);
      } else {
        appendEscaped(line, value);
      }
    }
    return line.append('\n').toString();
  }

  private void appendQuoted(StringBuilder line, String value) {
    boolean plain = !value.equals(nullText) && !value.equals(END_MARK);
    for (int i = 0; plain && i < value.length(); i++) {
      char next = value.charAt(i);
      plain = next != delimiter && next != quote && next != '\n' && next != '\r';
    }
    if (plain) {
      line.append(value);
      return;
    }
    line.append(quote);
    for (int i = 0; i < value.length(); i++) {
      char next = value.charAt(i);
      if (next == quote || next == escape) {
        line.append(escape);
      }
      line.append(next);
    }
    line.append(quote);
  }

  private void appendEscaped(StringBuilder line, String value) {
    for (int i = 0; i < value.length(); i++) {
      char next = value.charAt(i);
      int control = next < ' ' ? CONTROLS.indexOf(next) : -1;
      if (control >= 0 || next == '\\' || next == delimiter) {
        line.append('\\');
      }
      line.append(control >= 0 ? CONTROL_LETTERS.charAt(control) : next);
    }
  }

  private static char character(Map<String, String> options, String name, char usual) {
    String text = options.getOrDefault(name, String.valueOf(usual));
    if (!text.matches("[\\p{ASCII}&&[^\r\n]]")) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          "The %s of COPY must be one ASCII character, and no line break.", name);
    }
    return text.charAt(0);
  }
}
