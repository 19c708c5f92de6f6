package dev.halite.config.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;

/**
 * The order of JSON values: by {@linkplain JsonContent their content}, and then by their text. So
 * {@code 1} and {@code 1.0} are neighbours without being equal, and equality agrees with {@link
 * ValueHash}, which hashes the text.
 *
 * <p>The sortable form of a value is its content, 00, and its text as UTF-8. For {@code 1.0} that
 * is {@code 07813100 00 312e30}. Indexes store it, so it never changes.
 */
public final class JsonOrder {
  /** Only this much content is compared, so a sortable form is never much longer than its text. */
  private static final int DECIDING_BYTES = 64 << 10;

  private static final byte SEPARATOR = 0;

  private JsonOrder() {}

  /** Reads each value only as far as the first difference. */
  static int compare(JsonText left, JsonText right) {
    if (left.equals(right)) {
      return 0;
    }
    try (JsonContent first = new JsonContent(left);
        JsonContent second = new JsonContent(right)) {
      // No content is a prefix of another, so neither ends before the first difference.
      for (int at = 0; at < DECIDING_BYTES && first.has(at) && second.has(at); at++) {
        int order = Byte.compareUnsigned(first.byteAt(at), second.byteAt(at));
        if (order != 0) {
          return order;
        }
      }
    }
    return Values.compare(left.text(), right.text());
  }

  /** Bytes that compare, unsigned, as the value does. */
  public static byte[] toSortable(JsonText json) {
    try (JsonContent content = new JsonContent(json)) {
      return Bytes.concat(
          content.start(DECIDING_BYTES), new byte[] {SEPARATOR}, json.text().getBytes(UTF_8));
    }
  }

  public static JsonText fromSortable(byte[] sortable) {
    // JSON text escapes the character 00, so the last 00 byte is the separator.
    int start = Bytes.lastIndexOf(sortable, SEPARATOR) + 1;
    return new JsonText(new String(sortable, start, sortable.length - start, UTF_8));
  }
}
