package dev.halite.postgres.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.SqlState;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.postgres.wire.Utf8Text;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cuts the data of a COPY into rows as it arrives, in pieces that may end anywhere. */
public final class CopyParser {
  private static final int FIRST_BYTES = 1024;

  private final CopyFormat format;
  private final byte[] nullBytes;
  private final long mostLineBytes;
  private final MemoryAccount memory;
  private final Consumer<List<@Nullable String>> rows;
  private byte[] line = new byte[FIRST_BYTES];
  private int length;
  private int at;
  private long number = 1;
  private boolean quoted;
  private boolean escaped;
  private boolean afterReturn;
  private boolean ended;

  public CopyParser(
      CopyFormat format,
      long mostLineBytes,
      MemoryAccount memory,
      Consumer<List<@Nullable String>> rows) {
    this.format = format;
    this.nullBytes = format.nullText().getBytes(UTF_8);
    this.mostLineBytes = mostLineBytes;
    this.memory = memory;
    this.rows = rows;
  }

  /** The number of the line that is being read, from 1. A quoted line break starts no line. */
  public long lineNumber() {
    return number;
  }

  /** Whether a line has begun and not ended. */
  public boolean isInLine() {
    return length > 0;
  }

  public void accept(ByteBuffer data) {
    while (data.hasRemaining()) {
      byte next = data.get();
      boolean endsLine = !quoted && !escaped && (next == '\n' || next == '\r');
      if (!endsLine) {
        add(next);
      } else if (!(afterReturn && next == '\n')) {
        endLine();
      }
      afterReturn = endsLine && next == '\r';
    }
  }

  /** Takes a last line that has no line break. */
  public void finish() {
    if (quoted) {
      throw SqlState.BAD_COPY_FILE_FORMAT.error(
          "A quoted value is not closed. End it with %s.", format.quote());
    } else if (length > 0) {
      endLine();
    }
  }

  private void add(byte next) {
    if (length == line.length) {
      if (length >= mostLineBytes) {
        throw ErrorCode.LIMIT_EXCEEDED.error(
            "The line is longer than the %d bytes of http.body.max.bytes. Look for a quote that is"
                + " not closed.",
            mostLineBytes);
      }
      memory.claim(length);
      line = Arrays.copyOf(line, 2 * length);
    }
    line[length++] = next;
    if (!format.csv()) {
      escaped = !escaped && next == '\\';
    } else if (next == format.quote() && !escaped) {
      quoted = !quoted;
    } else {
      escaped = quoted && !escaped && next == format.escape();
    }
  }

  private void endLine() {
    if (length == 2 && line[0] == '\\' && line[1] == '.') {
      ended = true;
    } else if (ended && length > 0) {
      throw SqlState.BAD_COPY_FILE_FORMAT.error(
          "More data follows the end mark %s. Remove the mark, or quote it if it is a value.",
          CopyFormat.END_MARK);
    } else if (!ended && !(format.header() && number == 1)) {
      List<@Nullable String> values = new ArrayList<>();
      for (at = 0; at <= length; at++) {
        values.add(value());
      }
      rows.accept(values);
    }
    length = 0;
    number++;
  }

  /** Decodes a value in place, since it never grows, and stops at its delimiter. */
  private @Nullable String value() {
    int start = at;
    int nullEnd = start + nullBytes.length;
    if ((nullEnd == length || (nullEnd < length && line[nullEnd] == format.delimiter()))
        && Arrays.equals(line, start, nullEnd, nullBytes, 0, nullBytes.length)) {
      at = nullEnd;
      return null;
    }
    int end = format.csv() ? unquote(start) : unescape(start);
    return Utf8Text.of(line, start, end - start);
  }

  private int unquote(int start) {
    int end = start;
    boolean inQuotes = false;
    while (at < length && (inQuotes || line[at] != format.delimiter())) {
      byte next = line[at++];
      if (inQuotes
          && next == format.escape()
          && at < length
          && (line[at] == format.quote() || line[at] == format.escape())) {
        line[end++] = line[at++];
      } else if (next == format.quote()) {
        inQuotes = !inQuotes;
      } else {
        line[end++] = next;
      }
    }
    return end;
  }

  private int unescape(int start) {
    int end = start;
    while (at < length && line[at] != format.delimiter()) {
      byte next = line[at++];
      line[end++] = next == '\\' && at < length ? escapedByte() : next;
    }
    return end;
  }

  private byte escapedByte() {
    if (isDigit(at, 8)) {
      return digits(8, 3);
    }
    byte next = line[at++];
    if (next == 'x' && isDigit(at, 16)) {
      return digits(16, 2);
    }
    int control = CopyFormat.CONTROL_LETTERS.indexOf(next);
    return control < 0 ? next : (byte) CopyFormat.CONTROLS.charAt(control);
  }

  private byte digits(int radix, int most) {
    int value = 0;
    for (int i = 0; i < most && isDigit(at, radix); i++) {
      value = value * radix + Character.digit(line[at++], radix);
    }
    return (byte) value;
  }

  private boolean isDigit(int index, int radix) {
    return index < length && Character.digit(line[index], radix) >= 0;
  }
}
