package dev.halite.serdes.events;

import static dev.halite.config.events.KeySpellings.STRUCT_START;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.KeySpellings;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The forms that a record's key takes when no schema describes it. */
final class KeyText {
  private static final Pattern NULL_KEY =
      Pattern.compile("null|\\{\\s*\"schema\":\\s*null,\\s*\"payload\":\\s*null\\s*}");
  private static final int LONGEST_WRAPPED_NULL = 48;

  private KeyText() {}

  /** Whether the bytes start like a JSON object or string, or like a struct of Connect's. */
  static boolean looksStructured(byte[] key) {
    return key.length > 1
        && (key[0] == '{'
            || key[0] == '"'
            || (key[0] == 'S'
                && new String(key, 0, Math.min(key.length, STRUCT_START.length()), UTF_8)
                    .equals(STRUCT_START)));
  }

  /** Whether the bytes are what Connect's JSON converter can write for a key that is null. */
  static boolean isWrappedNull(byte[] key) {
    return key.length < LONGEST_WRAPPED_NULL
        && key.length > 0
        && (key[0] == 'n' || (key.length > 2 && key[2] == 's'))
        && NULL_KEY.matcher(new String(key, UTF_8)).matches();
  }

  /** The tree of a key that {@link #looksStructured}, or null if it is only text after all. */
  static @Nullable Object structureOf(byte[] key, ConnectWrapper json) {
    if (key[0] != 'S') {
      try {
        return json.read(key);
      } catch (HaliteException notJson) {
        return null;
      }
    }
    String text = new String(key, UTF_8);
    return KeySpellings.isStruct(text) ? KeySpellings.structOf(text) : null;
  }

  /** Whether the bytes are UTF-8 without ASCII control characters below the space. */
  static boolean isPrintable(byte[] key) {
    for (byte each : key) {
      if (each >= 0 && each < ' ') {
        return false;
      }
    }
    return Utf8.isWellFormed(key);
  }
}
