package dev.halite.plan.expressions;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Binary;
import java.util.HexFormat;

/** Functions between bytes and text. */
final class BinaryFunctions {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  /** Encoding and decoding fill a buffer for the worst case, and then copy from it. */
  private static final int UTF8_COPIES = 3;

  private BinaryFunctions() {}

  static StrictFunction function(Operator operator, Budget budget) {
    return switch (operator) {
      case HEX -> Metering.copying(UTF8_COPIES, values -> hex(bytesOf(values[0]), budget), budget);
      case MD5 -> Metering.copying(UTF8_COPIES, values -> md5(bytesOf(values[0])), budget);
      case UNHEX -> Metering.copying(1, values -> unhex((String) values[0]), budget);
      case TO_UTF8 ->
          Metering.copying(UTF8_COPIES, values -> new Binary(bytesOf(values[0])), budget);
      case FROM_UTF8 ->
          Metering.copying(UTF8_COPIES, values -> new String(bytesOf(values[0]), UTF_8), budget);
      default -> throw new IllegalArgumentException(operator.name());
    };
  }

  private static byte[] bytesOf(Object value) {
    return value instanceof Binary binary ? binary.bytes() : ((String) value).getBytes(UTF_8);
  }

  private static String hex(byte[] bytes, Budget budget) {
    TextFunctions.claimBuilt(2L * bytes.length, budget);
    return HEX.formatHex(bytes);
  }

  /** Guava deprecates MD5 to discourage its use for secrets, and keeps it for uses such as this. */
  @SuppressWarnings("deprecation")
  private static String md5(byte[] bytes) {
    return Hashing.md5().hashBytes(bytes).toString();
  }

  private static Binary unhex(String digits) {
    try {
      return new Binary(HEX.parseHex(digits));
    } catch (IllegalArgumentException malformed) {
      throw ErrorCode.INVALID_VALUE.error(
          "'%.60s' is not hexadecimal. Give two digits for each byte.", digits);
    }
  }
}
