package dev.halite.documents.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RawCollationKey;
import com.ibm.icu.util.ULocale;
import dev.halite.serdes.bytes.ByteWriter;
import java.util.Arrays;
import java.util.List;

/**
 * CouchDB's order of JSON values, and bytes that sort in it. No value's bytes are a prefix of
 * another's, and none start with {@code ff}.
 *
 * <pre>
 * 03, 04, 05  null, false, true
 * 06          a number: 8 bytes of IEEE 754, with the sign bit flipped, or all bits if negative
 * 07          a string: ICU's sort key in the root locale, which ends with 00
 * 08          an array: its elements, then 02
 * 09          an object: each name and value in turn, then 02
 * </pre>
 *
 * <p>{@code [true, "a"]} is {@code 08 05 072b0105010500 02}.
 */
public final class Collation {
  /** Sorts after every value. */
  public static final int HIGHEST = 0xFF;

  private static final int END = 2;
  private static final int NULL = 3;
  private static final int FALSE = 4;
  private static final int TRUE = 5;
  private static final int NUMBER = 6;
  private static final int STRING = 7;
  private static final int ARRAY = 8;
  private static final int OBJECT = 9;

  /** A frozen collator could be shared, but takes a lock for each call. */
  private static final ThreadLocal<Collator> COLLATOR =
      ThreadLocal.withInitial(() -> Collator.getInstance(ULocale.ROOT));

  private Collation() {}

  /** Compares as the bytes sort, except that two integers which round to the same double differ. */
  public static int compare(JsonNode left, JsonNode right) {
    if (left.isTextual() && right.isTextual()) {
      return COLLATOR.get().compare(left.textValue(), right.textValue());
    } else if (left.isIntegralNumber() && right.isIntegralNumber()) {
      return left.bigIntegerValue().compareTo(right.bigIntegerValue());
    }
    return Arrays.compareUnsigned(bytesOf(left), bytesOf(right));
  }

  public static byte[] bytesOf(JsonNode value) {
    return write(new ByteWriter(), value).toArray();
  }

  /** The bytes with which all arrays that start with these elements start. */
  public static ByteWriter arrayStart(List<JsonNode> elements) {
    ByteWriter out = new ByteWriter().writeByte(ARRAY);
    elements.forEach(element -> write(out, element));
    return out;
  }

  /** A number's bits, which sort as it does when read as unsigned. */
  public static long sortableBits(double number) {
    long bits = Double.doubleToLongBits(number + 0.0);
    return bits < 0 ? ~bits : bits ^ Long.MIN_VALUE;
  }

  private static ByteWriter write(ByteWriter out, JsonNode value) {
    return switch (value.getNodeType()) {
      case BOOLEAN -> out.writeByte(value.booleanValue() ? TRUE : FALSE);
      case NUMBER -> out.writeByte(NUMBER).writeLong(sortableBits(value.doubleValue()));
      case STRING -> writeString(out, value.textValue());
      case ARRAY -> {
        out.writeByte(ARRAY);
        value.forEach(element -> write(out, element));
        yield out.writeByte(END);
      }
      case OBJECT -> {
        out.writeByte(OBJECT);
        value
            .properties()
            .forEach(member -> write(writeString(out, member.getKey()), member.getValue()));
        yield out.writeByte(END);
      }
      default -> out.writeByte(NULL);
    };
  }

  private static ByteWriter writeString(ByteWriter out, String text) {
    RawCollationKey key = COLLATOR.get().getRawCollationKey(text, null);
    return out.writeByte(STRING).writeRaw(key.bytes, 0, key.size);
  }
}
