package dev.halite.postgres.types;

import com.google.common.base.Strings;
import com.google.common.math.IntMath;
import dev.halite.config.errors.SqlState;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;

/**
 * A {@code numeric} in binary. Four 16-bit fields give the number of digits in base 10,000, the
 * power of the first, the sign, and the decimal scale; the digits follow. 12345.60 is {@code 0003
 * 0001 0000 0002 0001 0929 1770}.
 */
final class NumericBinary {
  private static final int GROUP = 4;
  private static final int HEADER_FIELDS = 4;
  private static final short NEGATIVE = 0x4000;
  private static final int MOST_GROUPS = 500;

  private NumericBinary() {}

  static byte[] encode(BigDecimal number) {
    int scale = Math.max(number.scale(), 0);
    int fractionGroups = IntMath.divide(scale, GROUP, RoundingMode.CEILING);
    String digits =
        number.signum() == 0
            ? ""
            : number.abs().setScale(GROUP * fractionGroups).unscaledValue().toString();
    int groups = IntMath.divide(digits.length(), GROUP, RoundingMode.CEILING);
    digits = Strings.padStart(digits, GROUP * groups, '0');
    int kept = groups;
    while (kept > 0 && digits.startsWith("0000", GROUP * (kept - 1))) {
      kept--;
    }
    ByteBuffer out =
        ByteBuffer.allocate(Short.BYTES * (HEADER_FIELDS + kept))
            .putShort((short) kept)
            .putShort((short) (kept == 0 ? 0 : groups - fractionGroups - 1))
            .putShort(number.signum() < 0 ? NEGATIVE : 0)
            .putShort((short) scale);
    for (int i = 0; i < kept; i++) {
      out.putShort((short) Integer.parseInt(digits, GROUP * i, GROUP * (i + 1), 10));
    }
    return out.array();
  }

  static BigDecimal decode(ByteBuffer in) {
    int groups = Short.toUnsignedInt(in.getShort());
    int weight = in.getShort();
    short sign = in.getShort();
    int scale = Short.toUnsignedInt(in.getShort());
    if ((sign != 0 && sign != NEGATIVE)
        || groups > MOST_GROUPS
        || Math.abs(weight) > MOST_GROUPS
        || scale > GROUP * MOST_GROUPS) {
      throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error(
          "A numeric is NaN, infinite or too long. Send a finite number of at most 1,000 digits.");
    }
    BigDecimal number = BigDecimal.ZERO;
    for (int i = 0; i < groups; i++) {
      number = number.add(BigDecimal.valueOf(in.getShort(), GROUP * (i - weight)));
    }
    return (sign == NEGATIVE ? number.negate() : number).setScale(scale, RoundingMode.DOWN);
  }
}
