package dev.halite.serdes.events;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.EventPath;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.sources.EpochUnit;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueText;
import dev.halite.plan.mutations.Mutation.Stamp;
import dev.halite.plan.mutations.Origin;
import java.time.Clock;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads VERSION_FIELD and TIMESTAMP_FIELD. A path starts at the whole value or, failing that, at
 * the row in its envelope or below VALUE_PATH.
 */
record OrderingFields(Table table, SourceOptions options, Clock clock) {
  /**
   * The event's version, or null if VERSION_FIELD is not set. An event without the field is an
   * error, unless {@code optional} is true.
   */
  @Nullable Object version(ObjectFields value, @Nullable ObjectFields row, boolean optional) {
    String path = options.versionField();
    Field column = table.options().versionColumn();
    if (path == null || column == null) {
      return null;
    }
    Object version = valueAt("VERSION_FIELD", path, table.typeOf(column), value, row);
    if (version == null && !optional) {
      throw ErrorCode.INVALID_VALUE.error(
          "The event has no %s, which VERSION_FIELD names, so it cannot be put in order.", path);
    }
    return version;
  }

  /** Puts the event's version, if it has one, into the draft of its row. */
  void fillVersion(RowMapper.Draft draft, ObjectFields value, ObjectFields row, boolean optional) {
    Object version = version(value, row, optional);
    if (version != null) {
      draft.set(requireNonNull(table.options().versionColumn()), version);
    }
  }

  /** The value reduced to these two fields, so that each of its rows need not search all of it. */
  ObjectFields extractFrom(ObjectFields value) {
    ObjectFields found = new ObjectFields(2, Map.of());
    addIfSet(found, value, options.versionField());
    addIfSet(found, value, options.timestampField());
    return found;
  }

  private static void addIfSet(ObjectFields found, ObjectFields value, @Nullable String path) {
    if (path != null) {
      found.add(path, EventPath.find(value, path));
    }
  }

  Stamp stamp(Origin origin, ObjectFields value, @Nullable ObjectFields row) {
    String path = options.timestampField();
    if (path == null
        || !(valueAt("TIMESTAMP_FIELD", path, Type.TIMESTAMP, value, row)
            instanceof Instant time)) {
      return new Stamp(origin.time(), false);
    }
    long millis = TimePartitioning.epochMillis(time, TimeUnit.MILLISECONDS);
    if (millis > clock.millis() + Stamp.MOST_MILLIS_AHEAD) {
      throw ErrorCode.INVALID_VALUE.error(
          "TIMESTAMP_FIELD %s is %s, more than an hour ahead, and would hide later writes. Send"
              + " epoch milliseconds or an ISO 8601 time.",
          path, ValueText.of(time));
    }
    return new Stamp(millis, true);
  }

  private @Nullable Object valueAt(
      String option, String path, Type type, ObjectFields value, @Nullable ObjectFields row) {
    Object node = EventPath.find(value, path);
    try {
      return TreeValues.toColumn(
          node != null ? node : EventPath.find(row, EventPath.below(options.valuePath(), path)),
          type,
          TreeValues.EVENTS,
          unitOf(path));
    } catch (HaliteException misfit) {
      throw misfit.about(option + " " + path);
    }
  }

  /** A field such as Debezium's {@code source.ts_ms} names its own unit, whatever the default. */
  private @Nullable EpochUnit unitOf(String path) {
    boolean named = options.epochUnits().named().containsKey(path.toLowerCase(Locale.ROOT));
    return !named && path.endsWith("ts_ms") ? EpochUnit.MS : options.epochUnits().of(path);
  }
}
