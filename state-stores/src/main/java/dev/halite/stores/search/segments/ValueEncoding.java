package dev.halite.stores.search.segments;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.LongMath;
import dev.halite.config.values.Binary;
import dev.halite.config.values.JsonOrder;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Times;
import dev.halite.config.values.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.apache.lucene.util.NumericUtils;

/**
 * An order-preserving encoding of a type's values. A value that fits 64 bits becomes a signed
 * number, its code. Any other becomes a term, whose bytes compare unsigned: text is UTF-8, and JSON
 * has its {@link JsonOrder} form.
 */
public sealed interface ValueEncoding {
  AsNumber LONG = new AsNumber(value -> (Long) value, code -> code);
  AsBytes BINARY = new AsBytes(value -> ((Binary) value).bytes(), Binary::new);

  /** JSON as UTF-8. This encoding alone does not preserve order, so it serves only equality. */
  AsBytes JSON_TEXT =
      new AsBytes(
          value -> ((JsonText) value).text().getBytes(UTF_8),
          term -> new JsonText(new String(term, UTF_8)));

  static ValueEncoding of(Type type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INT, BIGINT, UNKNOWN, INTERVAL -> LONG;
      case BOOLEAN -> new AsNumber(value -> (Boolean) value ? 1 : 0, code -> code != 0);
      case FLOAT, DOUBLE ->
          new AsNumber(
              value -> NumericUtils.doubleToSortableLong((Double) value + 0.0),
              NumericUtils::sortableLongToDouble);
      case DECIMAL -> ofDecimal(type);
      case DATE -> new AsNumber(value -> ((LocalDate) value).toEpochDay(), LocalDate::ofEpochDay);
      case TIME -> new AsNumber(value -> Times.microsOfDay((LocalTime) value), Times::timeOfDay);
      case TIMESTAMP -> new AsNumber(value -> microsOf((Instant) value), ValueEncoding::instantOf);
      case VARBINARY -> BINARY;
      case VARCHAR ->
          new AsBytes(value -> ((String) value).getBytes(UTF_8), term -> new String(term, UTF_8));
      case JSON ->
          new AsBytes(value -> JsonOrder.toSortable((JsonText) value), JsonOrder::fromSortable);
    };
  }

  /** A query's bound with more digits than the type is clamped to just outside the type's range. */
  private static ValueEncoding ofDecimal(Type type) {
    BigInteger beyond = BigInteger.TEN.pow(type.precision());
    Function<Object, BigInteger> digits =
        value ->
            ((BigDecimal) value)
                .setScale(type.scale())
                .unscaledValue()
                .min(beyond)
                .max(beyond.negate());
    if (beyond.bitLength() < Long.SIZE) {
      return new AsNumber(
          value -> digits.apply(value).longValue(), code -> BigDecimal.valueOf(code, type.scale()));
    }
    int width = beyond.bitLength() / Byte.SIZE + 1;
    return new AsBytes(
        value -> {
          byte[] term = new byte[width];
          NumericUtils.bigIntToSortableBytes(digits.apply(value), width, term, 0);
          return term;
        },
        term -> new BigDecimal(NumericUtils.sortableBytesToBigInt(term, 0, width), type.scale()));
  }

  private static long microsOf(Instant time) {
    return LongMath.saturatedAdd(
        LongMath.saturatedMultiply(time.getEpochSecond(), 1_000_000), time.getNano() / 1000);
  }

  private static Instant instantOf(long micros) {
    return Instant.ofEpochSecond(micros / 1_000_000, micros % 1_000_000 * 1000);
  }

  /** Values that have a code. */
  record AsNumber(ToLongFunction<Object> encoder, LongFunction<Object> decoder)
      implements ValueEncoding {}

  /** Values that are too long for a code. */
  record AsBytes(Function<Object, byte[]> encoder, Function<byte[], Object> decoder)
      implements ValueEncoding {}
}
