package dev.halite.config.values;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Converts a value to a type, as every write does. A lossy conversion is refused; only FLOAT and
 * DOUBLE round, to their nearest value.
 */
public final class Coercion {
  private static final int LONGEST_SHOWN = 60;
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\{?(?:\\p{XDigit}{4}-?){7}\\p{XDigit}{4}}?");

  private static final String UUID_SHAPE = new UUID(0, 0).toString();
  private static final Pattern NUMBER_TEXT = Pattern.compile("[+-]?[0-9.]++");

  private Coercion() {}

  /**
   * The value in the class and the canonical form of the type, or INVALID_VALUE. NULL fits every
   * type.
   *
   * <p>It takes any value class, and any {@link Number} of the JDK. Text is read as the type would
   * be written: a number, an ISO 8601 time, base64 or JSON. A JSON scalar stands for what it holds.
   * A number for a TIMESTAMP counts epoch milliseconds.
   */
  public static @Nullable Object toType(@Nullable Object value, Type type) {
    if (value == null) {
      return null;
    } else if (value instanceof JsonText json && type.kind() != Type.Kind.JSON) {
      Object content = ValueJson.unwrap(json);
      return content == null ? null : convert(content, type);
    }
    return convert(value, type);
  }

  private static Object convert(Object value, Type type) {
    return switch (type.kind()) {
      case UNKNOWN -> value;
      case BOOLEAN -> toBoolean(value);
      case TINYINT -> NumberCoercion.toInteger(value, type, Byte.MAX_VALUE);
      case SMALLINT -> NumberCoercion.toInteger(value, type, Short.MAX_VALUE);
      case INT -> NumberCoercion.toInteger(value, type, Integer.MAX_VALUE);
      case BIGINT -> NumberCoercion.toInteger(value, type, Long.MAX_VALUE);
      case FLOAT -> NumberCoercion.toFloat(value);
      case DOUBLE -> NumberCoercion.toDouble(value);
      case DECIMAL -> NumberCoercion.toDecimal(value, type);
      case VARCHAR -> type.scale() == Type.UUID.scale() ? toUuid(value) : toText(value, type);
      case VARBINARY -> toBinary(value);
      case DATE -> TimeCoercion.toDate(value);
      case TIME -> TimeCoercion.toTime(value);
      case INTERVAL ->
          value instanceof Duration ? value : IntervalText.lengthOf(ValueText.of(value));
      case TIMESTAMP -> TimeCoercion.toTimestamp(value);
      case JSON -> value instanceof String text ? ValueJson.parse(text) : ValueJson.of(value);
    };
  }

  private static Boolean toBoolean(Object value) {
    if (value instanceof Boolean truth) {
      return truth;
    }
    return switch (ValueText.of(value).strip().toLowerCase(Locale.ROOT)) {
      case "true", "t", "1", "1.0" -> true;
      case "false", "f", "0", "0.0" -> false;
      default -> throw misfit(value, Type.BOOLEAN, "Use true or false.");
    };
  }

  private static String toText(Object value, Type type) {
    String text = requireUnicode(ValueText.of(value), type);
    int most = type.precision();
    if (most > 0 && text.length() > most && text.codePointCount(0, text.length()) > most) {
      throw misfit(value, type, "Use at most " + most + " characters, or a wider type.");
    }
    return text;
  }

  /** As in PostgreSQL, the digits may be in either case, in braces, and with or without hyphens. */
  private static String toUuid(Object value) {
    if (value instanceof String canonical && isCanonicalUuid(canonical)) {
      return canonical;
    }
    if (!(value instanceof String text
        && UUID_TEXT.matcher(text).matches()
        && text.startsWith("{") == text.endsWith("}"))) {
      throw misfit(
          value,
          Type.UUID,
          "Write 32 hexadecimal digits, as in a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11.");
    }
    String digits = text.replace("-", "").replace("{", "");
    return new UUID(
            HexFormat.fromHexDigitsToLong(digits, 0, 16),
            HexFormat.fromHexDigitsToLong(digits, 16, 32))
        .toString();
  }

  /** Nearly every UUID arrives in this form, and the pattern costs as much as parsing its event. */
  private static boolean isCanonicalUuid(String text) {
    boolean fits = text.length() == UUID_SHAPE.length();
    for (int at = 0; fits && at < text.length(); at++) {
      char next = text.charAt(at);
      fits =
          UUID_SHAPE.charAt(at) == '-'
              ? next == '-'
              : HexFormat.isHexDigit(next) && (next < 'A' || next > 'F');
    }
    return fits;
  }

  static String requireUnicode(String text, Type type) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        throw ErrorCode.INVALID_VALUE.error(
            "Text with half of a surrogate pair does not fit %s. Send valid Unicode.", type);
      }
    }
    return text;
  }

  private static Binary toBinary(Object value) {
    if (value instanceof Binary binary) {
      return binary;
    }
    if (value instanceof String text) {
      try {
        // PostgreSQL's form for bytes cannot be mistaken for base64, which has no backslash.
        return new Binary(
            text.startsWith("\\x")
                ? HexFormat.of().parseHex(text, 2, text.length())
                : Base64.getDecoder().decode(text));
      } catch (IllegalArgumentException malformed) {
        throw misfit(value, Type.VARBINARY, "It is not base64. Encode the bytes as base64.");
      }
    }
    throw misfit(value, Type.VARBINARY, "Give the bytes as base64 text.");
  }

  static HaliteException misfit(Object value, Type type, String remedy) {
    String text = ValueText.of(value);
    if (text.codePointCount(0, text.length()) > LONGEST_SHOWN) {
      text = text.substring(0, text.offsetByCodePoints(0, LONGEST_SHOWN)) + "...";
    }
    return stateOfMisfit(value, type)
        .error(
            "%s does not fit %s. %s",
            value instanceof String ? "'" + text + "'" : text, type, remedy);
  }

  private static SqlState stateOfMisfit(Object value, Type type) {
    if (type.isNumeric()
        && (value instanceof Number
            || (value instanceof String text && NUMBER_TEXT.matcher(text).matches()))) {
      return SqlState.NUMERIC_VALUE_OUT_OF_RANGE;
    }
    return switch (type.kind()) {
      case DATE, TIME, TIMESTAMP, INTERVAL -> SqlState.INVALID_DATETIME_FORMAT;
      case VARCHAR ->
          type.equals(Type.UUID)
              ? SqlState.INVALID_TEXT_REPRESENTATION
              : SqlState.STRING_DATA_RIGHT_TRUNCATION;
      default -> SqlState.INVALID_TEXT_REPRESENTATION;
    };
  }
}
