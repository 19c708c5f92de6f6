package dev.halite.postgres.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.postgres.wire.Utf8Text;
import java.io.ByteArrayOutputStream;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the inside of {@code E'...'}. */
final class StringEscapes {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?s)''|\\\\(?:([0-7]{1,3})|x(\\p{XDigit}{1,2})|((?:u\\p{XDigit}{4}\\\\(?=u[dD][c-fC-F]))?u\\p{XDigit}{4})|U(000\\p{XDigit}{5}|0010\\p{XDigit}{4})|(.))");

  private StringEscapes() {}

  /** Octal and hexadecimal escapes are bytes, which together must be UTF-8. */
  static String decode(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Matcher escape = ESCAPE.matcher(text);
    int at = 0;
    while (escape.find()) {
      bytes.writeBytes(text.substring(at, escape.start()).getBytes(UTF_8));
      if (escape.group(1) != null) {
        bytes.write(Integer.parseInt(escape.group(1), 8));
      } else if (escape.group(2) != null) {
        bytes.write(Integer.parseInt(escape.group(2), 16));
      } else {
        bytes.writeBytes(characterOf(escape).getBytes(UTF_8));
      }
      at = escape.end();
    }
    bytes.writeBytes(text.substring(at).getBytes(UTF_8));
    return Utf8Text.of(bytes.toByteArray());
  }

  private static String characterOf(Matcher escape) {
    if (escape.group(3) != null || escape.group(4) != null) {
      StringBuilder units = new StringBuilder();
      Splitter.on("\\u")
          .split(escape.group().substring(2))
          .forEach(digits -> units.appendCodePoint(Integer.parseInt(digits, 16)));
      return (String) requireNonNull(Coercion.toType(units.toString(), Type.VARCHAR));
    }
    String letter = Objects.requireNonNullElse(escape.group(5), "'");
    return switch (letter) {
      case "b" -> "\b";
      case "f" -> "\f";
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      case "u", "U" ->
          throw ErrorCode.SYNTAX.error(
              "A Unicode escape is incomplete or too high. Write \\uXXXX or \\UXXXXXXXX.");
      default -> letter;
    };
  }
}
