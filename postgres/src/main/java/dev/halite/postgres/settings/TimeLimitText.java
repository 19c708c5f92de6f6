package dev.halite.postgres.settings;

import com.google.common.collect.ImmutableMap;
import dev.halite.config.errors.SqlState;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and prints a time limit as PostgreSQL does: milliseconds, unless a unit follows. */
final class TimeLimitText {
  private static final Pattern SPELLING =
      Pattern.compile("(\\d{1,10}(?:\\.\\d{1,6})?) ?(d|h|min|s|ms)?");
  private static final Map<String, Long> UNITS =
      ImmutableMap.of("d", 86_400_000L, "h", 3_600_000L, "min", 60_000L, "s", 1000L, "ms", 1L);

  private TimeLimitText() {}

  static Duration parse(String text) {
    Matcher parts = SPELLING.matcher(text);
    double millis =
        parts.matches()
            ? Double.parseDouble(parts.group(1)) * UNITS.getOrDefault(parts.group(2), 1L)
            : -1;
    if (millis < 0 || millis > Integer.MAX_VALUE) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          "'%s' is no time limit of up to 24 days. Write milliseconds, or a unit as in '30s' or"
              + " '5min'.",
          text);
    }
    return Duration.ofMillis((long) Math.ceil(millis));
  }

  static String normalize(String text) {
    long millis = parse(text).toMillis();
    return UNITS.entrySet().stream()
        .filter(unit -> millis > 0 && millis % unit.getValue() == 0)
        .map(unit -> millis / unit.getValue() + unit.getKey())
        .findFirst()
        .orElse("0");
  }
}
