package dev.halite.serdes.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.ConnectSchema;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON that may be the {@code {"schema", "payload"}} object of Kafka Connect's converter. For
 * one thread.
 *
 * <p>The schema is most of such a record, and seldom changes. So the bytes before the payload are
 * remembered with their compiled schema, and of a record that starts with them only the payload is
 * parsed.
 */
final class ConnectWrapper {
  private static final byte[] START = "{\"schema\":".getBytes(UTF_8);
  private static final byte[] BEFORE_PAYLOAD = ",\"payload\":".getBytes(UTF_8);
  private static final int MOST_REMEMBERED = 16;
  private static final int LONGEST_REMEMBERED = 256 << 10;

  private record Prefix(byte[] bytes, ConnectSchema schema) {}

  /** Most recently used first. */
  private final List<Prefix> recent = new ArrayList<>();

  private final boolean takesLines;

  ConnectWrapper() {
    this(false);
  }

  /** With {@code takesLines}, several values are read as a list, and each may be a wrapper. */
  ConnectWrapper(boolean takesLines) {
    this.takesLines = takesLines;
  }

  /** The payload if the bytes are a wrapper, and otherwise their whole tree; or INVALID_VALUE. */
  @Nullable Object read(byte[] bytes) {
    Prefix known = occursAt(bytes, 0, START) && bytes[bytes.length - 1] == '}' ? find(bytes) : null;
    if (known == null) {
      return readWhole(bytes, true);
    }
    Object payload;
    try {
      payload =
          TreeJson.parse(bytes, known.bytes().length, bytes.length - known.bytes().length - 1);
    } catch (HaliteException notOneValue) {
      // More fields may follow the payload, and then the object is no wrapper.
      return readWhole(bytes, false);
    }
    return known.schema().convert(payload);
  }

  private @Nullable Prefix find(byte[] bytes) {
    for (int i = 0; i < recent.size(); i++) {
      Prefix prefix = recent.get(i);
      if (occursAt(bytes, 0, prefix.bytes())) {
        if (i > 0) {
          recent.add(0, recent.remove(i));
        }
        return prefix;
      }
    }
    return null;
  }

  private @Nullable Object readWhole(byte[] bytes, boolean remembers) {
    Object tree = takesLines ? TreeJson.parseLines(bytes) : TreeJson.parse(bytes, 0, bytes.length);
    if (takesLines && tree instanceof List<?> items) {
      return payloadsOf(items);
    }
    if (!(tree instanceof ObjectFields wrapper && ConnectSchema.wraps(wrapper))) {
      return tree;
    }
    ConnectSchema schema = ConnectSchema.of(wrapper.get("schema"));
    if (remembers && occursAt(bytes, 0, START) && bytes[bytes.length - 1] == '}') {
      remember(bytes, schema);
    }
    return schema.convert(wrapper.get("payload"));
  }

  private static List<@Nullable Object> payloadsOf(List<?> items) {
    List<@Nullable Object> payloads = new ArrayList<>(items.size());
    for (Object item : items) {
      payloads.add(
          item instanceof ObjectFields wrapper && ConnectSchema.wraps(wrapper)
              ? ConnectSchema.unwrap(wrapper)
              : item);
    }
    return payloads;
  }

  private void remember(byte[] wrapper, ConnectSchema schema) {
    int schemaEnd = TreeJson.endOfValue(wrapper, START.length);
    if (schemaEnd <= LONGEST_REMEMBERED && occursAt(wrapper, schemaEnd, BEFORE_PAYLOAD)) {
      if (recent.size() == MOST_REMEMBERED) {
        recent.remove(MOST_REMEMBERED - 1);
      }
      recent.add(0, new Prefix(Arrays.copyOf(wrapper, schemaEnd + BEFORE_PAYLOAD.length), schema));
    }
  }

  /** Whether {@code part} occurs at this offset, with at least one byte after it. */
  private static boolean occursAt(byte[] bytes, int offset, byte[] part) {
    return bytes.length > offset + part.length
        && Arrays.equals(bytes, offset, offset + part.length, part, 0, part.length);
  }
}
