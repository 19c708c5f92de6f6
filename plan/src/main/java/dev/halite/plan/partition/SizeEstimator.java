package dev.halite.plan.partition;

import dev.halite.config.values.Binary;
import dev.halite.config.values.JsonText;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Estimates the memory that values hold. Every node gives the same figure for the same values. */
public final class SizeEstimator {
  /** What a hash set takes for each member, apart from the member itself. */
  public static final int SET_ENTRY = 64;

  private static final int REFERENCE = 4;
  private static final int OBJECT = 24;

  /** A text up to this length counts a byte for each character, without being read. */
  private static final int SHORT_TEXT = 4096;

  private SizeEstimator() {}

  public static long ofRows(Collection<List<@Nullable Object>> rows) {
    long bytes = 0;
    for (List<@Nullable Object> row : rows) {
      bytes += ofRow(row);
    }
    return bytes;
  }

  public static long ofRow(List<? extends @Nullable Object> row) {
    long bytes = 2 * OBJECT;
    for (int i = 0; i < row.size(); i++) {
      bytes += of(row.get(i));
    }
    return bytes;
  }

  public static long of(@Nullable Object value) {
    if (value instanceof String text) {
      return REFERENCE + 2L * OBJECT + (isLongAndWide(text) ? 2L : 1L) * text.length();
    } else if (value instanceof Binary binary) {
      return REFERENCE + 2L * OBJECT + binary.bytes().length;
    } else if (value instanceof JsonText json) {
      return OBJECT + of(json.text());
    }
    return value == null ? REFERENCE : REFERENCE + OBJECT;
  }

  /** The JVM takes two bytes for each character unless all of them are Latin-1. */
  private static boolean isLongAndWide(String text) {
    if (text.length() > SHORT_TEXT) {
      for (int i = 0; i < text.length(); i++) {
        if (text.charAt(i) > 0xFF) {
          return true;
        }
      }
    }
    return false;
  }
}
