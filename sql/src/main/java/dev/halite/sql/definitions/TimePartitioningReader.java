package dev.halite.sql.definitions;

import com.google.common.collect.ImmutableBiMap;
import com.google.common.math.LongMath;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.values.Durations;
import dev.halite.config.values.Type;
import dev.halite.sql.tree.FieldName;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Reads {@code PARTITION BY RANGE time(column)} and its options. */
final class TimePartitioningReader {
  static final String START = "RANGE_TIME_PARTITION_START";
  static final String INTERVAL = "RANGE_TIME_PARTITION_INTERVAL";
  static final String TTL = "RANGE_TIME_PARTITION_TTL";
  static final String MAX_OVERLAP = "RANGE_TIME_PARTITION_MAX_OVERLAP";
  static final String FIELD_TIMEUNIT = "RANGE_TIME_PARTITION_FIELD_TIMEUNIT";
  static final List<String> NAMES = List.of(START, INTERVAL, TTL, MAX_OVERLAP, FIELD_TIMEUNIT);
  static final ImmutableBiMap<String, TimeUnit> UNITS =
      ImmutableBiMap.of(
          "s", TimeUnit.SECONDS,
          "ms", TimeUnit.MILLISECONDS,
          "us", TimeUnit.MICROSECONDS,
          "ns", TimeUnit.NANOSECONDS);

  private static final int MAX_TIME_PARTITIONS = 4096;
  private static final Pattern BARE_NUMBER = Pattern.compile("\\s*\\d+\\s*");

  private TimePartitioningReader() {}

  static boolean holdsTime(Type type) {
    return type.equals(Type.TIMESTAMP) || type.equals(Type.DATE) || type.equals(Type.BIGINT);
  }

  static TimePartitioning read(Table table, FieldName node, Options options, long now) {
    Field field = TableFields.field(table, node);
    Type type = table.typeOf(field);
    if (!holdsTime(type)) {
      throw DefinitionChecks.at(
          node,
          "The time column %s is %s. Choose a TIMESTAMP, a DATE, or a BIGINT that counts from"
              + " 1970.",
          table.nameOf(field),
          type);
    } else if (!type.equals(Type.BIGINT) && options.has(FIELD_TIMEUNIT)) {
      throw options.refusal(
          FIELD_TIMEUNIT,
          "%s is a %s, which has its own unit. Remove %s.",
          table.nameOf(field),
          type,
          FIELD_TIMEUNIT);
    } else if (!options.has(START) || !options.has(INTERVAL)) {
      throw DefinitionChecks.at(
          node,
          "Time partitions need a start and a length, as in WITH (%s = '30d', %s = '7d').",
          START,
          INTERVAL);
    }
    long start = duration(options, START, 0).orElseThrow();
    TimePartitioning time =
        new TimePartitioning(
            field,
            options
                .read(
                    FIELD_TIMEUNIT,
                    text -> Optional.ofNullable(UNITS.get(text.toLowerCase(Locale.ROOT))),
                    "one of 's', 'ms', 'us', 'ns'")
                .orElse(TimeUnit.MILLISECONDS),
            start,
            now - start,
            duration(options, INTERVAL, 1).orElseThrow(),
            options.<Long>removable(TTL, null, name -> duration(options, name, 1)),
            duration(options, MAX_OVERLAP, 0).orElse(Durations.DAY_MILLIS));
    checkCount(time, options);
    return time;
  }

  private static Optional<Long> duration(Options options, String name, long least) {
    return options.read(
        name,
        text ->
            Durations.parse(BARE_NUMBER.matcher(text).matches() ? text + "d" : text)
                .filter(millis -> millis >= least),
        "a number of days, or a duration with a unit (ms, s, m, h or d)"
            + (least > 0 ? ", above 0" : ""));
  }

  /** Limits the number of time partitions: the maximum under a TTL, or else the initial number. */
  private static void checkCount(TimePartitioning time, Options options) {
    long past = time.ttlMillis() == null ? time.startMillis() : time.ttlMillis();
    long span = past + time.overlapMillis();
    long count = LongMath.divide(span, time.intervalMillis(), RoundingMode.CEILING);
    if (count > MAX_TIME_PARTITIONS) {
      long seconds = LongMath.divide(span, MAX_TIME_PARTITIONS * 1000L, RoundingMode.CEILING);
      throw options.refusal(
          INTERVAL,
          "Covering %s back and %s ahead in steps of %s takes %,d time partitions, and the limit is"
              + " %,d. Write %s = '%ds' or longer, or shorten %s or %s.",
          Durations.format(past),
          Durations.format(time.overlapMillis()),
          Durations.format(time.intervalMillis()),
          count,
          MAX_TIME_PARTITIONS,
          INTERVAL,
          seconds,
          time.ttlMillis() == null ? START : TTL,
          MAX_OVERLAP);
    }
  }
}
