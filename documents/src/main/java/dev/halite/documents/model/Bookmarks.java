package dev.halite.documents.model;

import dev.halite.config.errors.HaliteException;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.Format;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * Where a page ended, as URL-safe base64 of a version and the position: {@code 07} is {@code AQc}.
 */
public final class Bookmarks {
  /** CouchDB's bookmark for the position before the first row. */
  public static final String START = "nil";

  private static final Format FORMAT = new Format("bookmark", 1);

  private Bookmarks() {}

  public static String of(byte[] position) {
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(FORMAT.newWriter().writeRaw(position).toArray());
  }

  /** Null for the start. */
  public static byte @Nullable [] positionOf(@Nullable String bookmark) {
    if (bookmark == null || bookmark.isEmpty() || bookmark.equals(START)) {
      return null;
    }
    try {
      ByteReader in = FORMAT.open(Base64.getUrlDecoder().decode(bookmark));
      return in.readRaw(in.remaining());
    } catch (IllegalArgumentException | HaliteException malformed) {
      throw invalid();
    }
  }

  public static DocumentException invalid() {
    return DocumentException.invalid(
        "invalid_bookmark",
        "This bookmark is not from an earlier page of this query, or is from a newer Halite.");
  }
}
