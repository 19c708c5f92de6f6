package dev.halite.plan.expressions;

import static java.time.ZoneOffset.UTC;
import static java.util.Map.entry;

import com.google.common.collect.Maps;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.values.ValueText;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Time zones, by the JDK's copy of the IANA database. */
public final class TimeZones {
  /**
   * As in PostgreSQL, an abbreviation is a fixed number of hours, even if a zone has the same name.
   */
  private static final Map<String, Integer> ABBREVIATIONS =
      Map.ofEntries(
          entry("z", 0),
          entry("wet", 0),
          entry("bst", 1),
          entry("cet", 1),
          entry("met", 1),
          entry("cest", 2),
          entry("eet", 2),
          entry("eest", 3),
          entry("jst", 9),
          entry("edt", -4),
          entry("est", -5),
          entry("cdt", -5),
          entry("cst", -6),
          entry("mdt", -6),
          entry("mst", -7),
          entry("pdt", -7),
          entry("pst", -8),
          entry("hst", -10));

  private static final Map<String, String> NAMES =
      Maps.uniqueIndex(ZoneId.getAvailableZoneIds(), name -> name.toLowerCase(Locale.ROOT));
  private static final Pattern OFFSET =
      Pattern.compile("(?:utc|gmt)? ?[+-]?(\\d{1,2}(?::?\\d\\d)?)");
  private static final Duration LARGEST_OFFSET =
      Duration.ofSeconds(ZoneOffset.MAX.getTotalSeconds());

  private TimeZones() {}

  /** The zone with a name in any case, or at an interval east of UTC. Throws INVALID_VALUE. */
  public static ZoneId of(Object zone) {
    if (zone instanceof Duration offset) {
      if (offset.abs().compareTo(LARGEST_OFFSET) > 0 || offset.getNano() != 0) {
        throw ErrorCode.INVALID_VALUE.error(
            "No time zone is %s from UTC. Give whole seconds, up to 18 hours.",
            ValueText.of(offset));
      }
      return ZoneOffset.ofTotalSeconds((int) offset.getSeconds());
    }
    String name = ((String) zone).toLowerCase(Locale.ROOT);
    Matcher offset = OFFSET.matcher(name);
    if (ABBREVIATIONS.containsKey(name)) {
      return ZoneOffset.ofHours(ABBREVIATIONS.get(name));
    } else if (NAMES.containsKey(name)) {
      return ZoneId.of(NAMES.get(name));
    } else if (!offset.matches()) {
      throw ErrorCode.INVALID_VALUE.error(
          "There is no time zone '%.60s'.%s Use a name such as 'Europe/Oslo' or 'UTC'.",
          zone, Suggestions.didYouMean(name, new TreeSet<>(NAMES.values())));
    } else if (offset.group(1).matches("[0:]+")) {
      return UTC;
    }
    throw ErrorCode.INVALID_VALUE.error(
        "The time zone '%s' is ambiguous: PostgreSQL and ISO 8601 give its sign opposite meanings."
            + " Use a name such as 'Europe/Oslo', or INTERVAL '2' HOUR for two hours east of UTC.",
        zone);
  }

  /**
   * The moment at which a zone's clocks show a time. One that they show twice is the later; one
   * that they skip has the offset from before.
   */
  public static Instant momentOf(LocalDateTime time, ZoneId zone) {
    return ZonedDateTime.of(time, zone).withLaterOffsetAtOverlap().toInstant();
  }

  /**
   * The start of a unit in a zone. A unit below a day keeps the moment's own offset, so a repeated
   * hour stays two hours.
   */
  static Instant truncate(TimePart part, Instant time, ZoneId zone) {
    ZoneOffset offset = zone.getRules().getOffset(time);
    LocalDateTime start = part.truncate(LocalDateTime.ofInstant(time, offset));
    return part.unit().isTimeBased() ? start.toInstant(offset) : momentOf(start, zone);
  }
}
