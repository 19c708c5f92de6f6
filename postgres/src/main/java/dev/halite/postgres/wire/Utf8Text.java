package dev.halite.postgres.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.halite.config.errors.SqlState;

/** Decodes a client's text strictly. */
public final class Utf8Text {
  private Utf8Text() {}

  public static String of(byte[] bytes) {
    return of(bytes, 0, bytes.length);
  }

  public static String of(byte[] bytes, int offset, int length) {
    if (!Utf8.isWellFormed(bytes, offset, length)) {
      throw SqlState.CHARACTER_NOT_IN_REPERTOIRE.error(
          "The text is not valid UTF-8. Convert it, or send the bytes as a bytea.");
    }
    return new String(bytes, offset, length, UTF_8);
  }
}
