package dev.halite.postgres.types;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import dev.halite.config.errors.SqlState;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.ValueText;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Prints and reads values as PostgreSQL does.
 *
 * @param zone in which a {@code timestamptz} is printed, and read if it has no offset
 */
public record TextFormat(ZoneId zone, ObjectNames names) {
  private static final int FLOAT_DIGITS = 6;
  private static final int DOUBLE_DIGITS = 15;
  private static final int LEAST_PLAIN_EXPONENT = -4;
  private static final Pattern OCTAL_BYTE = Pattern.compile("\\\\[0-3][0-7]{2}");

  /** The value must have the class of the type's values. */
  public String print(Object value, PgType type) {
    return switch (type.type().kind()) {
      case BOOLEAN -> (Boolean) value ? "t" : "f";
      case BIGINT ->
          type.isNamedIdentifier()
              ? names.namesOf(type).getOrDefault((Long) value, value.toString())
              : value.toString();
      case TINYINT, SMALLINT, INT, VARCHAR -> value.toString();
      case FLOAT -> floating((Double) value, FLOAT_DIGITS);
      case DOUBLE -> floating((Double) value, DOUBLE_DIGITS);
      case VARBINARY -> "\\x" + HexFormat.of().formatHex(((Binary) value).bytes());
      case DATE, TIME, TIMESTAMP ->
          DateTimeText.print(value, type.is(PgType.TIMESTAMPTZ) ? zone : null);
      case JSON ->
          type.element() == null
              ? JsonbText.of((JsonText) value)
              : ArrayText.print((JsonText) value, type, this);
      default -> ValueText.of(value);
    };
  }

  public Object parse(String text, PgType type) {
    if (type.element() != null) {
      return ArrayText.parse(text, type, this);
    } else if (type.isNamedIdentifier()) {
      return names.oidOf(type, text);
    }
    Object value =
        switch (type.type().kind()) {
          case BOOLEAN -> parseBoolean(text).<Object>map(truth -> truth).orElse(text);
          case SMALLINT, INT, BIGINT ->
              Objects.<Object>requireNonNullElse(Longs.tryParse(text), text);
          case VARBINARY -> text.startsWith("\\x") ? text : escapedBytes(text);
          case DATE, TIME, TIMESTAMP -> DateTimeText.parse(text, type, zone);
          default -> text;
        };
    return requireNonNull(Coercion.toType(value, type.type()));
  }

  /** Reads any of PostgreSQL's words for true and false. */
  public static Optional<Boolean> parseBoolean(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "t", "true", "y", "yes", "on", "1" -> Optional.of(true);
      case "f", "false", "n", "no", "off", "0" -> Optional.of(false);
      default -> Optional.empty();
    };
  }

  /** The shortest digits, with an exponent if they are far from the point. */
  private static String floating(double value, int mostPlainDigits) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal number = new BigDecimal(ValueText.of(value)).stripTrailingZeros();
    int exponent = number.precision() - number.scale() - 1;
    return exponent >= LEAST_PLAIN_EXPONENT && exponent < mostPlainDigits
        ? number.toPlainString()
        : number.movePointLeft(exponent).stripTrailingZeros().toPlainString()
            + String.format(Locale.ROOT, "e%+03d", exponent);
  }

  /** In the older form of a bytea, text stands for its bytes, and a backslash starts an escape. */
  private static Binary escapedBytes(String text) {
    String bytes = new String(text.getBytes(UTF_8), ISO_8859_1);
    ByteArrayOutputStream value = new ByteArrayOutputStream();
    Matcher octal = OCTAL_BYTE.matcher(bytes);
    int at = 0;
    while (at < bytes.length()) {
      if (bytes.charAt(at) != '\\' || bytes.startsWith("\\\\", at)) {
        value.write(bytes.charAt(at));
        at += bytes.charAt(at) == '\\' ? 2 : 1;
      } else if (octal.region(at, bytes.length()).lookingAt()) {
        value.write(Integer.parseInt(bytes, at + 1, octal.end(), 8));
        at = octal.end();
      } else {
        throw SqlState.INVALID_TEXT_REPRESENTATION.error(
            "A bytea has a backslash that starts no escape. Write it as \\x and hexadecimal"
                + " digits.");
      }
    }
    return new Binary(value.toByteArray());
  }
}
