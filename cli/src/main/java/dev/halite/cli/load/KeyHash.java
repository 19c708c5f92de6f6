package dev.halite.cli.load;

import dev.halite.connectors.tables.ColumnType;

/** A hash that is the same for any two rows with one key, however their files spell it. */
final class KeyHash {
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private KeyHash() {}

  /** The hash of a key so far, with one more column: its text as it goes to the server. */
  static long extend(long hash, String text, ColumnType.Kind type) {
    return mix(
        hash,
        switch (type) {
          case NUMBER -> ofNumber(text);
          case TIMESTAMP -> ofTimestamp(text);
          case TEXT, BINARY, DATE, TIME -> ofStart(text, text.length());
          case BOOLEAN, JSON, FAMILY -> 0;
        });
  }

  /** Gives 1, 1.0 and "1" the same hash. */
  private static long ofNumber(String text) {
    try {
      return Double.doubleToLongBits(Double.parseDouble(text) + 0.0);
    } catch (NumberFormatException refusedByTheServer) {
      return 0;
    }
  }

  /** Gives 08:26Z and 08:26:00.000Z the same hash. */
  private static long ofTimestamp(String text) {
    int end = text.length();
    while (end > 0 && "0:.Z".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    return ofStart(text, end);
  }

  private static long ofStart(String text, int end) {
    long hash = 0;
    for (int i = 0; i < end; i++) {
      hash = mix(hash, text.charAt(i));
    }
    return hash;
  }

  private static long mix(long hash, long more) {
    long product = (hash ^ more) * MIXER;
    return product ^ (product >>> Integer.SIZE);
  }
}
