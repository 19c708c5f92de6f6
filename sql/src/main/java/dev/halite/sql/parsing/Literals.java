package dev.halite.sql.parsing;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.Binary;
import dev.halite.sql.tree.ExpressionNode.Constant;
import java.math.BigDecimal;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads the values of literals. */
public final class Literals {
  private static final int LONGEST_NUMBER = 1_000;
  private static final int LARGEST_SCALE = 2_000;
  private static final int DIGITS_THAT_FIT_A_LONG = 18;

  private Literals() {}

  /**
   * Returns a literal's value in the class that a parameter would have: null, Boolean, Long, an
   * exact BigDecimal for every other number, or String. {@code X'00FF'} gives a Binary.
   */
  public static @Nullable Object valueOf(Constant literal) {
    return switch (literal.kind()) {
      case NULL -> null;
      case TRUE -> true;
      case FALSE -> false;
      case STRING -> Names.unquoted(literal.text());
      case BINARY -> binary(literal);
      case INTEGER, DECIMAL, SCIENTIFIC -> number(literal, false);
    };
  }

  /** Returns a number or its negative. The least BIGINT fits a Long only if read with its sign. */
  public static Number number(Constant literal, boolean negative) {
    String text = negative ? "-" + literal.text() : literal.text();
    boolean whole = literal.kind() == Constant.Kind.INTEGER;
    if (whole && text.length() <= DIGITS_THAT_FIT_A_LONG) {
      return Long.valueOf(text);
    }
    BigDecimal decimal = decimal(text, literal);
    if (whole && decimal.unscaledValue().bitLength() < Long.SIZE) {
      return decimal.longValue();
    }
    return decimal;
  }

  private static BigDecimal decimal(String text, Constant literal) {
    try {
      if (text.length() <= LONGEST_NUMBER) {
        BigDecimal decimal = new BigDecimal(text);
        if (decimal.scale() >= -LARGEST_SCALE && decimal.scale() <= LARGEST_SCALE) {
          return decimal;
        }
      }
    } catch (NumberFormatException exponentTooLarge) {
      throw outOfRange(literal);
    }
    throw outOfRange(literal);
  }

  private static HaliteException outOfRange(Constant literal) {
    return literal.locate(
        ErrorCode.INVALID_VALUE.error(
            "This number is beyond every numeric type. Write it in quotes to keep it as text."));
  }

  private static Binary binary(Constant literal) {
    String text = literal.text();
    try {
      return new Binary(HexFormat.of().parseHex(text, 2, text.length() - 1));
    } catch (IllegalArgumentException notHexadecimal) {
      throw literal.locate(
          ErrorCode.SYNTAX.error(
              "A binary literal takes pairs of hexadecimal digits, as in X'00FF'."));
    }
  }
}
