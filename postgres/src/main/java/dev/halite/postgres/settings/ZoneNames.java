package dev.halite.postgres.settings;

import com.google.common.base.Ascii;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.plan.expressions.TimeZones;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The values of {@code TimeZone}. As in PostgreSQL, a number is hours east of UTC, and any other
 * offset is west of it.
 */
final class ZoneNames {
  private static final Pattern OFFSET =
      Pattern.compile("(?i)(GMT|UTC)?([+-]?)(\\d|0\\d|1[0-5])(?::([0-5]\\d))?");

  private ZoneNames() {}

  static ZoneId parse(String name) {
    Matcher offset = OFFSET.matcher(name);
    if (!offset.matches()) {
      return named(name).normalized();
    }
    boolean posix = offset.group(1) != null || offset.group(4) != null;
    int sign = offset.group(2).equals("-") == posix ? 1 : -1;
    return ZoneOffset.ofHoursMinutes(
        sign * Integer.parseInt(offset.group(3)),
        offset.group(4) == null ? 0 : sign * Integer.parseInt(offset.group(4)));
  }

  static String normalize(String name) {
    return OFFSET.matcher(name).matches()
        ? name
        : named(name) instanceof ZoneOffset ? Ascii.toUpperCase(name) : named(name).getId();
  }

  /** A name of the zone database wins over an abbreviation, so that CET has its summer time. */
  private static ZoneId named(String name) {
    try {
      return ZoneId.getAvailableZoneIds().stream()
          .filter(name::equalsIgnoreCase)
          .findFirst()
          .map(ZoneId::of)
          .orElseGet(() -> TimeZones.of(name));
    } catch (HaliteException unknown) {
      throw unknown.as(SqlState.INVALID_PARAMETER_VALUE);
    }
  }
}
