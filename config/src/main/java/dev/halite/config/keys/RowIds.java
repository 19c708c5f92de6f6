package dev.halite.config.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.values.Binary;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The hidden ids of the rows that one record, or one request, adds to a table without a primary
 * key. The same record or request always gets the same ids, so repeating it adds nothing. Ids are
 * stored, and their layout must not change.
 *
 * <pre>
 * of a record   log id (8 bytes), offset, the timestamp if the log id is odd, position
 * of a request  16 bytes, position
 * number        1 + the count of its bytes, then the bytes, so that ids sort as the numbers do
 * position      a number, or nothing for 0
 * </pre>
 *
 * <p>The row at position 1 of offset 258 in log 6 is {@code 0000000000000006 030102 0201}.
 */
public final class RowIds {
  /** The name of the hidden column. */
  public static final String COLUMN = "_rowid";

  private static final int REQUEST_BYTES = 16;
  private static final int CLOCK_BYTES = 6;
  private static final int NUMBER_BYTES = 1 + Long.BYTES;

  private final byte[] prefix;

  private RowIds(byte[] prefix) {
    this.prefix = prefix;
  }

  /** Identifies a partition of the topic that has this id in Kafka. The result is even. */
  public static long logId(UUID topicId, int partition) {
    return ByteBuffer.wrap(digest(topicId + "/" + partition, new byte[0])).getLong() & ~1L;
  }

  /**
   * Identifies a partition of a topic whose id is unknown. The result is odd, which puts each
   * record's timestamp into its ids: a topic that is created again repeats offsets, but not times.
   */
  public static long logId(String topic, int partition) {
    return ByteBuffer.wrap(digest(topic + "/" + partition, new byte[0])).getLong() | 1L;
  }

  /** The log id in the id of a record's row. */
  public static long logIdOf(Binary id) {
    return ByteBuffer.wrap(id.bytes()).getLong();
  }

  public static RowIds ofRecord(long logId, long offset, long timestamp) {
    ByteBuffer out = ByteBuffer.allocate(Long.BYTES + 2 * NUMBER_BYTES).putLong(logId);
    putNumber(out, offset);
    if ((logId & 1) != 0) {
      putNumber(out, timestamp);
    }
    return new RowIds(Arrays.copyOf(out.array(), out.position()));
  }

  /**
   * The ids of a request's rows. The content counts too, so that a client which uses a requestId
   * again for other rows overwrites nothing. Without a requestId the ids are new, and follow the
   * clock.
   */
  public static RowIds ofRequest(@Nullable String requestId, Supplier<byte[]> content, long now) {
    if (requestId != null) {
      return new RowIds(Arrays.copyOf(digest(requestId, content.get()), REQUEST_BYTES));
    }
    byte[] prefix = Arrays.copyOf(digest(UUID.randomUUID().toString(), new byte[0]), REQUEST_BYTES);
    ByteBuffer.allocate(Long.BYTES)
        .putLong(now)
        .get(Long.BYTES - CLOCK_BYTES, prefix, 0, CLOCK_BYTES);
    return new RowIds(prefix);
  }

  /** The id of the row at a position, counted from 0. */
  public Binary at(long position) {
    if (position == 0) {
      return new Binary(prefix);
    }
    ByteBuffer out = ByteBuffer.allocate(prefix.length + NUMBER_BYTES).put(prefix);
    putNumber(out, position);
    return new Binary(Arrays.copyOf(out.array(), out.position()));
  }

  private static void putNumber(ByteBuffer out, long number) {
    int bytes = Long.BYTES - Long.numberOfLeadingZeros(number) / Byte.SIZE;
    out.put((byte) (1 + bytes));
    for (int left = bytes - 1; left >= 0; left--) {
      out.put((byte) (number >>> (left * Byte.SIZE)));
    }
  }

  /** Uses only the JDK, since the sink's plugin computes ids too. */
  private static byte[] digest(String name, byte[] content) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update((name.length() + ":" + name).getBytes(UTF_8));
      return digest.digest(content);
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
