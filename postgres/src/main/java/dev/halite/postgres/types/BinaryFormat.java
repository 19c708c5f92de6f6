package dev.halite.postgres.types;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Times;
import dev.halite.postgres.wire.Utf8Text;
import java.math.BigDecimal;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Values in PostgreSQL's binary format: big-endian, with times counted from the year 2000. */
public final class BinaryFormat {
  private static final LocalDate FIRST_DAY = LocalDate.of(2000, 1, 1);
  private static final Instant FIRST_MOMENT = FIRST_DAY.atStartOfDay().toInstant(ZoneOffset.UTC);
  private static final long DAY_MICROS = 86_400_000_000L;
  private static final char JSONB_VERSION = 1;

  private BinaryFormat() {}

  /** The value must have the class of the type's values. */
  public static byte[] encode(Object value, PgType type) {
    return switch (type.type().kind()) {
      case BOOLEAN -> new byte[] {(byte) ((Boolean) value ? 1 : 0)};
      case TINYINT, SMALLINT, INT, BIGINT ->
          Arrays.copyOfRange(
              Longs.toByteArray((Long) value), Long.BYTES - type.length(), Long.BYTES);
      case FLOAT -> Ints.toByteArray(Float.floatToIntBits(((Double) value).floatValue()));
      case DOUBLE -> Longs.toByteArray(Double.doubleToLongBits((Double) value));
      case DECIMAL -> NumericBinary.encode((BigDecimal) value);
      case UNKNOWN, VARCHAR ->
          type.is(PgType.UUID)
              ? HexFormat.of().parseHex(((String) value).replace("-", ""))
              : ((String) value).getBytes(UTF_8);
      case VARBINARY -> ((Binary) value).bytes();
      case DATE ->
          Ints.toByteArray(
              Times.isInfinite(value)
                  ? (Times.infinitySign(value) > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE)
                  : (int) ChronoUnit.DAYS.between(FIRST_DAY, (LocalDate) value));
      case TIME -> Longs.toByteArray(Times.microsOfDay((LocalTime) value));
      case TIMESTAMP ->
          Longs.toByteArray(
              Times.isInfinite(value)
                  ? (Times.infinitySign(value) > 0 ? Long.MAX_VALUE : Long.MIN_VALUE)
                  : Times.microsOf(Duration.between(FIRST_MOMENT, (Instant) value)));
      case INTERVAL -> {
        long micros = Times.microsOf((Duration) value);
        yield ByteBuffer.allocate(type.length())
            .putLong(micros % DAY_MICROS)
            .putInt((int) (micros / DAY_MICROS))
            .array();
      }
      case JSON ->
          type.element() == null
              ? (JSONB_VERSION + JsonbText.of((JsonText) value)).getBytes(UTF_8)
              : encodeArray((JsonText) value, type);
    };
  }

  public static Object decode(byte[] bytes, PgType type) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    try {
      Object value = read(in, type);
      if (in.hasRemaining()) {
        throw malformed(type);
      }
      return requireNonNull(Coercion.toType(value, type.type()));
    } catch (BufferUnderflowException | DateTimeException | ArithmeticException invalid) {
      throw malformed(type);
    }
  }

  private static Object read(ByteBuffer in, PgType type) {
    return switch (type.type().kind()) {
      case BOOLEAN -> in.get() != 0;
      case TINYINT, SMALLINT -> (long) in.getShort();
      case INT -> (long) in.getInt();
      case BIGINT -> type.isIdentifier() ? Integer.toUnsignedLong(in.getInt()) : in.getLong();
      case FLOAT -> in.getFloat();
      case DOUBLE -> in.getDouble();
      case DECIMAL -> NumericBinary.decode(in);
      case UNKNOWN, VARCHAR ->
          type.is(PgType.UUID)
              ? new UUID(in.getLong(), in.getLong()).toString()
              : Utf8Text.of(take(in, in.remaining()));
      case VARBINARY -> new Binary(take(in, in.remaining()));
      case DATE -> {
        int days = in.getInt();
        yield days == Integer.MAX_VALUE
            ? Times.DATE_INFINITY
            : days == Integer.MIN_VALUE ? Times.DATE_MINUS_INFINITY : FIRST_DAY.plusDays(days);
      }
      case TIME -> Times.timeOfDay(in.getLong());
      case TIMESTAMP -> {
        long micros = in.getLong();
        yield micros == Long.MAX_VALUE
            ? Times.TIMESTAMP_INFINITY
            : micros == Long.MIN_VALUE
                ? Times.TIMESTAMP_MINUS_INFINITY
                : FIRST_MOMENT.plus(micros, ChronoUnit.MICROS);
      }
      case INTERVAL -> readInterval(in);
      case JSON -> {
        if (type.is(PgType.JSONB) && in.get() != JSONB_VERSION) {
          throw malformed(type);
        }
        yield type.element() == null ? Utf8Text.of(take(in, in.remaining())) : readArray(in, type);
      }
    };
  }

  private static Duration readInterval(ByteBuffer in) {
    long micros = Math.addExact(in.getLong(), Math.multiplyExact(DAY_MICROS, in.getInt()));
    if (in.getInt() != 0) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(
          "An interval with months has no fixed length. Send days, or write DATE_ADD('month', $1,"
              + " time).");
    }
    return Times.intervalOf(micros);
  }

  /**
   * The dimensions, whether there are NULLs, the elements' type, the size and first index, and the
   * elements.
   */
  private static byte[] encodeArray(JsonText array, PgType type) {
    PgType element = requireNonNull(type.element());
    List<@Nullable Object> values = JsonArrays.elementsOf(array, element.type());
    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    out.writeInt(values.isEmpty() ? 0 : 1);
    out.writeInt(values.contains(null) ? 1 : 0);
    out.writeInt(element.oid());
    if (!values.isEmpty()) {
      out.writeInt(values.size());
      out.writeInt(type.isVector() ? 0 : 1);
    }
    for (Object value : values) {
      byte[] bytes = value == null ? new byte[0] : encode(value, element);
      out.writeInt(value == null ? -1 : bytes.length);
      out.write(bytes);
    }
    return out.toByteArray();
  }

  private static JsonText readArray(ByteBuffer in, PgType type) {
    PgType element = requireNonNull(type.element());
    int dimensions = in.getInt();
    take(in, Integer.BYTES);
    if (in.getInt() != element.oid() || dimensions < 0 || dimensions > 1) {
      throw malformed(type);
    }
    int size = dimensions == 0 ? 0 : in.getInt();
    take(in, dimensions * Integer.BYTES);
    List<@Nullable Object> values = new ArrayList<>();
    while (values.size() < size) {
      int length = in.getInt();
      values.add(length == -1 ? null : decode(take(in, length), element));
    }
    return JsonArrays.of(values);
  }

  private static byte[] take(ByteBuffer in, int length) {
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  private static HaliteException malformed(PgType type) {
    return SqlState.INVALID_BINARY_REPRESENTATION.error(
        "The bytes are no %s in binary format%s. Send the value as text.",
        type.sqlName(), type.element() == null ? "" : " with one dimension");
  }
}
