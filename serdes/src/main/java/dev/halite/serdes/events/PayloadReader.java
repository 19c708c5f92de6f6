package dev.halite.serdes.events;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.TreeJson;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads keys and values of one format into trees. */
public interface PayloadReader {
  /** The largest key, value or line. Halite's own topics are sized for the resulting mutation. */
  int MOST_BYTES = 8 << 20;

  /** The deepest nesting of objects and arrays. */
  int MOST_DEPTH = TreeJson.MOST_DEPTH;

  /** The header that may hold the id of the key's schema. */
  String KEY_SCHEMA_HEADER = "__key_schema_id";

  /**
   * The tree of the event's key or value, or null if that is missing or stands for a tombstone.
   *
   * <p>Throws INVALID_VALUE if the bytes can never be read, and UNAVAILABLE if they may be later.
   */
  @Nullable Object read(Event event, Part part);

  /**
   * Whether the key or value shows, by itself, that it is in this format. May throw UNAVAILABLE.
   */
  default boolean recognises(Event event, Part part) {
    return false;
  }

  /**
   * Whether a key that is not {@linkplain #recognises recognised} still starts with the id of a
   * schema that may have written it. May throw UNAVAILABLE.
   */
  default boolean suspectsKey(Event event) {
    return false;
  }

  /** Whether the bytes start like Confluent's wire format: 0 and a positive id, or 1 and a GUID. */
  static boolean startsWithSchemaId(byte[] bytes) {
    return (bytes.length > Integer.BYTES && bytes[0] == 0 && ByteBuffer.wrap(bytes).getInt(1) > 0)
        || (bytes.length > 2 * Long.BYTES && bytes[0] == 1);
  }

  /** As {@link #read}, within the limit on size, and with errors that name the part. */
  default @Nullable Object readChecked(Event event, Part part) {
    try {
      byte[] bytes = part.of(event);
      requireSize(bytes == null ? 0 : bytes.length);
      return read(event, part);
    } catch (HaliteException problem) {
      throw problem.code() == ErrorCode.UNAVAILABLE
          ? problem
          : problem.about(part == Part.KEY ? "The key" : "The value");
    }
  }

  static void requireSize(int bytes) {
    if (bytes > MOST_BYTES) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "It has %d bytes, and the limit is %d. Send the row in parts; they merge.",
          bytes, MOST_BYTES);
    }
  }

  /** The half of a record to read. */
  enum Part {
    KEY,
    VALUE;

    public byte @Nullable [] of(Event event) {
      return this == KEY ? event.key() : event.value();
    }
  }
}
