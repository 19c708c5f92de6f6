package dev.halite.serdes.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.TreeJson;

/** The formats that need no registry. */
final class TextPayloads {
  private TextPayloads() {}

  /**
   * JSON, bare or as Kafka Connect wraps it, unless the table has columns named schema and payload.
   * For one thread.
   *
   * @param nullDeletes whether the text {@code null} is a tombstone. Connect's converter writes a
   *     flattened delete so when it has no schemas and keeps NULLs.
   */
  static PayloadReader json(Table table, boolean nullDeletes) {
    boolean unwraps = table.findColumn("schema").isEmpty() || table.findColumn("payload").isEmpty();
    ConnectWrapper keys = new ConnectWrapper();
    ConnectWrapper values = new ConnectWrapper(true);
    return (event, part) -> {
      byte[] bytes = part.of(event);
      if (bytes == null) {
        return null;
      } else if (bytes.length > 0 && bytes[0] == 0) {
        throw ErrorCode.INVALID_VALUE.error(
            "It is not JSON, and starts with byte 0, as a record with a registered schema does."
                + " Check %s_FORMAT, and that registry.url is set.",
            part);
      }
      Object tree;
      if (part == PayloadReader.Part.KEY) {
        tree = unwraps ? keys.read(bytes) : TreeJson.parse(bytes, 0, bytes.length);
      } else {
        tree = unwraps ? values.read(bytes) : TreeJson.parseLines(bytes);
      }
      if (tree == null && part == PayloadReader.Part.VALUE && !nullDeletes && !isObject(bytes)) {
        throw ErrorCode.INVALID_VALUE.error(
            "It is the text null. To delete a row, send a record without a value. If this is a"
                + " flattened change event, set ENVELOPE = 'flattened'.");
      }
      return tree;
    };
  }

  /** Reads by its schema whatever names one, and anything else as JSON. */
  static PayloadReader unlessRegistered(PayloadReader json, PayloadReader registered) {
    return (event, part) -> {
      if (!registered.recognises(event, part)) {
        return json.read(event, part);
      }
      try {
        return registered.read(event, part);
      } catch (HaliteException problem) {
        // A stream processor that writes JSON may have copied the header from its input.
        byte[] bytes = requireNonNull(part.of(event));
        if (problem.code() == ErrorCode.INVALID_VALUE && looksLikeJson(bytes)) {
          return json.read(event, part);
        }
        throw problem;
      }
    };
  }

  /** Whether the bytes start and end like JSON objects or arrays. */
  static boolean looksLikeJson(byte[] bytes) {
    int first = 0;
    int last = bytes.length - 1;
    while (first < last && Character.isWhitespace(bytes[first])) {
      first++;
    }
    while (first < last && Character.isWhitespace(bytes[last])) {
      last--;
    }
    return first < last
        && (bytes[first] == '{' || bytes[first] == '[')
        && (bytes[last] == '}' || bytes[last] == ']');
  }

  /** Tells a wrapper with a null payload, which is a tombstone, from the bare text null. */
  private static boolean isObject(byte[] json) {
    return new String(json, UTF_8).strip().endsWith("}");
  }
}
