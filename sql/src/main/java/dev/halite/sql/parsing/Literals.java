package dev.halite.sql.parsing;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.Binary;
import dev.halite.sql.grammar.SqlLexer;
import java.math.BigDecimal;
import java.util.HexFormat;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** The values that literals spell. */
public final class Literals {
  private static final int LONGEST_NUMBER = 1_000;
  private static final int LARGEST_SCALE = 2_000;
  private static final int DIGITS_THAT_FIT_A_LONG = 18;

  private Literals() {}

  /**
   * The value of any literal but {@code ?}, in the classes that parameters come in: null, Boolean,
   * Long, an exact BigDecimal for every other number, or String; and Binary for {@code X'00FF'}.
   */
  public static @Nullable Object valueOf(Token literal) {
    return switch (literal.getType()) {
      case SqlLexer.NULL -> null;
      case SqlLexer.TRUE -> true;
      case SqlLexer.FALSE -> false;
      case SqlLexer.STRING -> Names.unquoted(literal);
      case SqlLexer.BINARY -> binary(literal);
      default -> number(literal, false);
    };
  }

  /** A numeric literal, or its negative: only with its sign is the least BIGINT a Long. */
  public static Number number(Token literal, boolean negative) {
    String text = negative ? "-" + literal.getText() : literal.getText();
    boolean whole = literal.getType() == SqlLexer.INTEGER;
    if (whole && text.length() <= DIGITS_THAT_FIT_A_LONG) {
      return Long.valueOf(text);
    }
    BigDecimal decimal = decimal(text, literal);
    if (whole && decimal.unscaledValue().bitLength() < Long.SIZE) {
      return decimal.longValue();
    }
    return decimal;
  }

  /** The text as SQL. */
  private static BigDecimal decimal(String text, Token literal) {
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

  private static HaliteException outOfRange(Token literal) {
    return Positions.at(
        literal,
        ErrorCode.INVALID_VALUE.error(
            "This number is beyond every numeric type. Write it in quotes to keep it as text."));
  }

  private static Binary binary(Token literal) {
    String text = literal.getText();
    try {
      return new Binary(HexFormat.of().parseHex(text, 2, text.length() - 1));
    } catch (IllegalArgumentException notHexadecimal) {
      throw Positions.at(
          literal,
          ErrorCode.SYNTAX.error(
              "A binary literal takes pairs of hexadecimal digits, as in X'00FF'."));
    }
  }
}
