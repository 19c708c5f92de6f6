package dev.halite.serdes.bytes;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.Binary;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Times;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that can be read without knowing its type: a tag, then the payload.
 *
 * <pre>
 * 0 NULL   1 FALSE   2 TRUE
 * 3 integer    signed                     8 JSON       text
 * 4 floating   8 bytes of IEEE 754        9 DATE       signed days since 1970
 * 5 DECIMAL    signed scale, bytes       10 TIME       unsigned microseconds
 * 6 VARCHAR    text                      11 TIMESTAMP  signed seconds, unsigned microseconds
 * 7 VARBINARY  bytes                     12 INTERVAL   signed microseconds
 * </pre>
 *
 * <p>The list {@code [-3, "hi", NULL]} is {@code 03 0305 06026869 00}.
 */
public final class ValueCodec {
  private static final int NULL = 0;
  private static final int FALSE = 1;
  private static final int TRUE = 2;
  private static final int INTEGER = 3;
  private static final int FLOATING = 4;
  private static final int DECIMAL = 5;
  private static final int VARCHAR = 6;
  private static final int VARBINARY = 7;
  private static final int JSON = 8;
  private static final int DATE = 9;
  private static final int TIME = 10;
  private static final int TIMESTAMP = 11;
  private static final int INTERVAL = 12;
  private static final int NANOS_PER_MICRO = 1000;

  private ValueCodec() {}

  public static void write(ByteWriter out, @Nullable Object value) {
    if (value == null) {
      out.writeByte(NULL);
    } else if (value instanceof Long number) {
      out.writeByte(INTEGER).writeSigned(number);
    } else if (value instanceof String text) {
      out.writeByte(VARCHAR).writeText(text);
    } else if (value instanceof Double number) {
      out.writeByte(FLOATING).writeLong(Double.doubleToLongBits(number));
    } else if (value instanceof Instant time) {
      out.writeByte(TIMESTAMP)
          .writeSigned(time.getEpochSecond())
          .writeUnsigned(time.getNano() / NANOS_PER_MICRO);
    } else if (value instanceof Boolean truth) {
      out.writeByte(truth ? TRUE : FALSE);
    } else if (value instanceof BigDecimal number) {
      out.writeByte(DECIMAL)
          .writeSigned(number.scale())
          .writeBytes(number.unscaledValue().toByteArray());
    } else if (value instanceof Binary binary) {
      out.writeByte(VARBINARY).writeBytes(binary.bytes());
    } else if (value instanceof LocalDate date) {
      out.writeByte(DATE).writeSigned(date.toEpochDay());
    } else if (value instanceof LocalTime time) {
      out.writeByte(TIME).writeUnsigned(Times.microsOfDay(time));
    } else if (value instanceof Duration interval) {
      out.writeByte(INTERVAL).writeSigned(Times.microsOf(interval));
    } else {
      out.writeByte(JSON).writeText(((JsonText) value).text());
    }
  }

  public static @Nullable Object read(ByteReader in) {
    int tag = in.readByte();
    return switch (tag) {
      case NULL -> null;
      case FALSE, TRUE -> Boolean.valueOf(tag == TRUE);
      case INTEGER -> Long.valueOf(in.readSigned());
      case FLOATING -> Double.valueOf(Double.longBitsToDouble(in.readLong()));
      case DECIMAL -> {
        int scale = (int) in.readSigned();
        int length = in.readCount();
        int spareBits = Byte.SIZE * (Long.BYTES - length);
        // A number that fits a long needs no BigInteger. The shifts extend its sign.
        yield spareBits < 0
            ? new BigDecimal(new BigInteger(in.readRaw(length)), scale)
            : BigDecimal.valueOf((in.readFixed(length) << spareBits) >> spareBits, scale);
      }
      case VARCHAR -> in.readText();
      case VARBINARY -> new Binary(in.readBytes());
      case JSON -> new JsonText(in.readText());
      case DATE -> LocalDate.ofEpochDay(in.readSigned());
      case TIME -> Times.timeOfDay(in.readUnsigned());
      case INTERVAL -> Times.intervalOf(in.readSigned());
      case TIMESTAMP -> Instant.ofEpochSecond(in.readSigned(), in.readUnsigned() * NANOS_PER_MICRO);
      default -> throw unknown(tag);
    };
  }

  /** Moves past a value without building it. */
  public static void skip(ByteReader in) {
    int tag = in.readByte();
    switch (tag) {
      case NULL, FALSE, TRUE -> {}
      case INTEGER, DATE, TIME, INTERVAL -> in.readUnsigned();
      case FLOATING -> in.skip(Double.BYTES);
      case VARCHAR, VARBINARY, JSON -> in.skip(in.readCount());
      case DECIMAL -> {
        in.readUnsigned();
        in.skip(in.readCount());
      }
      case TIMESTAMP -> {
        in.readUnsigned();
        in.readUnsigned();
      }
      default -> throw unknown(tag);
    }
  }

  /** A count, then the values. */
  public static void writeList(ByteWriter out, List<? extends @Nullable Object> values) {
    out.writeUnsigned(values.size());
    for (Object value : values) {
      write(out, value);
    }
  }

  public static List<@Nullable Object> readList(ByteReader in) {
    int count = in.readCount();
    List<@Nullable Object> values = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      values.add(read(in));
    }
    return values;
  }

  private static HaliteException unknown(int tag) {
    return ErrorCode.INTERNAL.error("A stored value is damaged: no type has the tag %d.", tag);
  }
}
