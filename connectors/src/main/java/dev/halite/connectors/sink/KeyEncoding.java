package dev.halite.connectors.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.KeySpellings;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** The encodings that a key of text or bytes may have, other than plain text. */
enum KeyEncoding {
  /** A JSON object, which may be Connect's wrapper. */
  OBJECT,
  /** A JSON string. */
  QUOTED,
  /** {@code Struct{id=8}}, as Connect's StringConverter writes a struct. */
  STRUCT,
  /** What Kafka's integer and long serializers write. */
  INTEGER;

  /** The encoding that the bytes appear to have, or null. */
  static @Nullable KeyEncoding of(byte[] key, @Nullable String text) {
    if (text != null && text.length() > 1) {
      String bare = text.strip();
      if (bare.startsWith("{") && bare.endsWith("}")) {
        return OBJECT;
      } else if (text.startsWith("\"") && text.endsWith("\"")) {
        return QUOTED;
      } else if (KeySpellings.isStruct(text)) {
        return STRUCT;
      }
    }
    return key.length == Integer.BYTES || key.length == Long.BYTES ? INTEGER : null;
  }

  /** The bytes as text, or null if they are not UTF-8. */
  static @Nullable String textOf(byte[] key) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(key)).toString();
    } catch (CharacterCodingException binary) {
      return null;
    }
  }

  /** Decodes a key that appears to have this encoding. Returns null if it does not parse. */
  @Nullable Object read(byte[] key) {
    try {
      return switch (this) {
        case OBJECT, QUOTED -> ConnectTrees.parse(key, true);
        case STRUCT -> KeySpellings.structOf(new String(key, UTF_8));
        case INTEGER -> KeySpellings.integerOf(key);
      };
    } catch (HaliteException notJson) {
      return null;
    }
  }
}
