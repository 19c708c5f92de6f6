package dev.halite.config.values;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hash that places rows and index entries. Stored data depends on it, so it never changes.
 *
 * <p>It is Komihash 5.0 over each value's canonical form, after a byte that tells NULL from the
 * rest. Values must have their column's type: 1 and 1.0 hash differently.
 */
public final class ValueHash {
  private static final Hasher64 HASHER = Hashing.komihash5_0();

  private ValueHash() {}

  public static long of(List<? extends @Nullable Object> values) {
    HashStream64 stream = HASHER.hashStream();
    for (Object value : values) {
      stream.putBoolean(value != null);
      if (value != null) {
        put(stream, value);
      }
    }
    return stream.getAsLong();
  }

  /** The leading bits of the hash, as a signed number. */
  public static long prefix(int bits, List<? extends @Nullable Object> values) {
    return of(values) >> (Long.SIZE - bits);
  }

  private static void put(HashStream64 stream, Object value) {
    if (value instanceof Long number) {
      stream.putLong(number);
    } else if (value instanceof String text) {
      stream.putString(text);
    } else if (value instanceof Double number) {
      stream.putLong(Double.doubleToLongBits(number + 0.0));
    } else if (value instanceof BigDecimal number) {
      stream.putString(number.stripTrailingZeros().toString());
    } else if (value instanceof Instant time) {
      stream.putLong(time.getEpochSecond()).putInt(time.getNano());
    } else if (value instanceof LocalDate date) {
      stream.putLong(date.toEpochDay());
    } else if (value instanceof LocalTime time) {
      stream.putLong(time.toNanoOfDay());
    } else if (value instanceof Boolean truth) {
      stream.putBoolean(truth);
    } else if (value instanceof Binary binary) {
      stream.putByteArray(binary.bytes());
    } else if (value instanceof Duration interval) {
      stream.putLong(Times.microsOf(interval));
    } else {
      stream.putString(((JsonText) value).text());
    }
  }
}
