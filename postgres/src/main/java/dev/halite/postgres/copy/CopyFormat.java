package dev.halite.postgres.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.halite.config.errors.SqlState;
import dev.halite.postgres.types.TextFormat;
import dev.halite.postgres.wire.MessageWriter;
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

  /**
   * Writes one row, with its line break. The characters that need care are one byte each in UTF-8.
   */
  public void write(List<? extends @Nullable String> values, MessageWriter out) {
    for (int i = 0; i < values.size(); i++) {
      String value = values.get(i);
      if (i > 0) {
        out.int8(delimiter);
      }
      if (value == null) {
        out.bytes(nullText.getBytes(UTF_8));
      } else if (csv) {
        writeQuoted(value, out);
      } else {
        writeEscaped(value.getBytes(UTF_8), out);
      }
    }
    out.int8('\n');
  }

  private void writeQuoted(String text, MessageWriter out) {
    byte[] value = text.getBytes(UTF_8);
    boolean plain = !text.equals(nullText) && !text.equals(END_MARK);
    for (int i = 0; plain && i < value.length; i++) {
      byte next = value[i];
      plain = next != delimiter && next != quote && next != '\n' && next != '\r';
    }
    if (plain) {
      out.bytes(value);
      return;
    }
    out.int8(quote);
    for (byte next : value) {
      if (next == quote || next == escape) {
        out.int8(escape);
      }
      out.int8(next);
    }
    out.int8(quote);
  }

  private void writeEscaped(byte[] value, MessageWriter out) {
    int start = 0;
    for (int i = 0; i < value.length; i++) {
      int next = Byte.toUnsignedInt(value[i]);
      int control = next < ' ' ? CONTROLS.indexOf(next) : -1;
      if (control >= 0 || next == '\\' || next == delimiter) {
        out.bytes(value, start, i)
            .int8('\\')
            .int8(control >= 0 ? CONTROL_LETTERS.charAt(control) : next);
        start = i + 1;
      }
    }
    out.bytes(value, start, value.length);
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
