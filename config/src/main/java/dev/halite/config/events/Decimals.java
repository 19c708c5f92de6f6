package dev.halite.config.events;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decimals that are written as the two's complement bytes of their digits, and their columns. */
public final class Decimals {
  static final int MOST_DIGITS = 76;

  /** The column for decimals that each have their own scale. */
  public static final Type OF_ANY_SCALE = Type.decimal(MOST_DIGITS, 30);

  /** Bounds the work for one decimal: about a thousand digits. */
  private static final int MOST_BYTES = 416;

  private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]{2,}={0,2}");

  private Decimals() {}

  /**
   * The column for a declared decimal. PostgreSQL allows a scale that is negative, or greater than
   * the precision.
   *
   * @param precision 0 if it is not declared
   */
  public static Type column(int precision, int scale) {
    int after = Math.min(Math.max(scale, 0), MOST_DIGITS);
    long before = precision <= 0 ? MOST_DIGITS : Math.max((long) precision - scale, 0);
    return Type.decimal((int) Math.min(before + after, MOST_DIGITS), after);
  }

  public static BigDecimal of(byte[] unscaled, int scale) {
    if (unscaled.length == 0) {
      throw ErrorCode.INVALID_VALUE.error("A decimal has no bytes. Check its producer.");
    }
    requireBounded(unscaled);
    return new BigDecimal(new BigInteger(unscaled), scale);
  }

  static void requireBounded(byte[] number) {
    if (number.length > MOST_BYTES) {
      throw ErrorCode.INVALID_VALUE.error(
          "A number has %d bytes, and the limit is %d. Send it as text, to a VARCHAR column.",
          number.length, MOST_BYTES);
    }
  }

  /** Whether the text could be the bytes of a decimal, in JSON. */
  static boolean isBase64(String text) {
    return text.length() % 4 == 0
        && text.length() <= MOST_BYTES * 4 / 3
        && BASE64.matcher(text).matches();
  }

  /** Whether the node has the shape of Debezium's {@code {scale, value}}. */
  static boolean isVariableScale(@Nullable Object node) {
    return node instanceof ObjectFields object
        && object.hasOnly("scale", "value")
        && object.get("scale") instanceof Long
        && (object.get("value") instanceof Binary
            || (object.get("value") instanceof String text && isBase64(text)));
  }

  static BigDecimal ofVariableScale(ObjectFields object) {
    if (Coercion.toType(object.get("scale"), Type.SMALLINT) instanceof Long scale
        && Coercion.toType(object.get("value"), Type.VARBINARY) instanceof Binary bytes) {
      return of(bytes.bytes(), scale.intValue());
    }
    throw ErrorCode.INVALID_VALUE.error("A decimal needs both its scale and its value.");
  }
}
