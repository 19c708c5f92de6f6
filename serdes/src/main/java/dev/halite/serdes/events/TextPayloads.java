package dev.halite.serdes.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Utf8;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Type;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The formats that need no registry. */
final class TextPayloads {
  private TextPayloads() {}

  /**
   * JSON, bare or as Kafka Connect wraps it, unless fields named schema and payload are read as
   * data. For one thread.
   *
   * @param nullDeletes whether the text {@code null} is a tombstone. Connect's converter writes a
   *     flattened delete so when it has no schemas and keeps NULLs.
   */
  static PayloadReader json(Predicate<String> readsField, boolean nullDeletes) {
    boolean unwraps = !readsField.test("schema") || !readsField.test("payload");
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

  /** The reader of a source's values. For one thread. */
  static PayloadReader ofValues(
      Source source, Predicate<String> readsField, PayloadReader registered) {
    SourceOptions.Format format = source.options().valueFormat();
    if (format == SourceOptions.Format.STRING) {
      return (event, part) -> rowOfText(part.of(event));
    }
    return format.usesRegistry()
        ? registered
        : unlessRegistered(json(readsField, source.isMirror()), registered);
  }

  /** Plain text, such as a line of a log, as a row with the one field {@code value}. */
  private static @Nullable ObjectFields rowOfText(byte @Nullable [] bytes) {
    if (bytes == null) {
      return null;
    } else if (!Utf8.isWellFormed(bytes)) {
      throw ErrorCode.INVALID_VALUE.error("It is not UTF-8 text. Check VALUE_FORMAT.");
    }
    ObjectFields row = new ObjectFields(1, Map.of("value", Type.VARCHAR));
    row.add("value", new String(bytes, UTF_8));
    return row;
  }

  /** Reads by its schema whatever names one, and anything else as JSON. */
  private static PayloadReader unlessRegistered(PayloadReader json, PayloadReader registered) {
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
