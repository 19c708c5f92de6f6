package dev.halite.serdes.events;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Type;
import dev.halite.query.mutations.Mutation;
import dev.halite.query.mutations.Mutation.Stamp;
import dev.halite.serdes.events.PayloadReader.Part;
import dev.halite.serdes.events.RowMapper.Dialect;
import dev.halite.serdes.events.RowMapper.Draft;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the records of one source into mutations of one version of its table. For one thread. */
public final class EventDecoder {
  private static final Decoded NOTHING = new Decoded.Accepted(List.of(), 0);

  private final Table table;
  private final SourceOptions options;
  private final Clock clock;
  private final boolean debezium;
  private final PayloadReader keys;
  private final PayloadReader values;
  private final RowMapper mapper;
  private final UnknownFields unknownFields;

  /**
   * A decoder.
   *
   * @param avro asked only for keys and values that the options declare to be Avro
   */
  public EventDecoder(Table table, SourceOptions options, PayloadReader avro, Clock clock) {
    this.table = table;
    this.options = options;
    this.clock = clock;
    this.debezium = options.envelope() == SourceOptions.Envelope.DEBEZIUM;
    this.keys = readerOf(options.keyFormat(), table, avro);
    this.values = readerOf(options.valueFormat(), table, avro);
    this.mapper =
        new RowMapper(table, options.writeMode(), debezium ? Dialect.DEBEZIUM : Dialect.EVENTS);
    this.unknownFields = new UnknownFields(table, options, mapper::isTaken);
  }

  private static PayloadReader readerOf(
      SourceOptions.Format format, Table table, PayloadReader avro) {
    return switch (format) {
      case JSON -> TextPayloads.json(table);
      case STRING -> TextPayloads.string(table);
      case AVRO -> avro;
    };
  }

  /** Throws UNAVAILABLE, and nothing else, while the record's schema cannot be fetched. */
  public Decoded decode(Event event) {
    try {
      Object tree = read(values, event, Part.VALUE);
      if (tree == null) {
        return debezium ? NOTHING : tombstone(event);
      } else if (tree instanceof Struct value) {
        return debezium ? change(event, value) : upsert(event, value, value, null);
      }
      throw ErrorCode.INVALID_VALUE.error(
          "The value is %s, but a row must be an object.", TreeValues.describe(tree));
    } catch (HaliteException problem) {
      if (problem.code() == ErrorCode.UNAVAILABLE) {
        throw problem;
      }
      return options.onError() == SourceOptions.OnError.PAUSE
          ? new Decoded.Paused(problem.getMessage())
          : new Decoded.Rejected(problem.getMessage());
    }
  }

  private static @Nullable Object read(PayloadReader reader, Event event, Part part) {
    try {
      byte[] bytes = part.of(event);
      requireSize(bytes == null ? 0 : bytes.length);
      return reader.read(event, part);
    } catch (HaliteException problem) {
      throw problem.code() == ErrorCode.UNAVAILABLE
          ? problem
          : problem.about(part == Part.KEY ? "The key" : "The value");
    }
  }

  static void requireSize(int bytes) {
    if (bytes > PayloadReader.MOST_BYTES) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "It has %d bytes, and the limit is %d. Send the row in parts; they merge.",
          bytes, PayloadReader.MOST_BYTES);
    }
  }

  private Decoded tombstone(Event event) {
    Draft draft = mapper.empty();
    requireKey(draft, event);
    return new Decoded.Accepted(List.of(mapper.delete(draft, null, arrival(event))), 0);
  }

  private Decoded change(Event event, Struct envelope) {
    DebeziumChange change = DebeziumChange.of(envelope);
    Struct before = change.before();
    Draft old = mapper.empty();
    if (before != null) {
      mapper.fillKey(old, before);
    }
    if (change.after() != null) {
      return upsert(event, envelope, change.after(), old.missingKeyColumn() < 0 ? old : null);
    }
    // Debezium's keys are structs, so their text is never the value of a column.
    if (options.keyFormat() != SourceOptions.Format.STRING) {
      fillKey(old, event);
    }
    if (old.missingKeyColumn() >= 0) {
      return new Decoded.Paused(
          "A delete lacks key column "
              + mapper.keyColumnName(old.missingKeyColumn())
              + ", so its row cannot be found. Set REPLICA IDENTITY FULL on the source table, or"
              + " KEY_FORMAT if the record's key has the column.");
    }
    Object version = version(envelope, before);
    if (version == null && before != null) {
      Object logged = mapper.versionIn(before);
      version = DebeziumChange.isFiller(logged) ? null : logged;
    }
    return new Decoded.Accepted(
        List.of(mapper.delete(old, version, stamp(event, envelope, null))), 0);
  }

  /** If the row had another key before, that row goes. */
  private Decoded upsert(Event event, Struct value, Struct row, @Nullable Draft old) {
    Draft draft = mapper.map(row);
    requireKey(draft, event);
    Object version = version(value, row);
    Field versionColumn = table.options().versionColumn();
    if (version != null && versionColumn != null) {
      draft.set(versionColumn, version);
    }
    Stamp stamp = stamp(event, value, row);
    boolean documents = mapper.takesDocuments();
    Mutation put =
        documents && DocumentEvents.isDelete(row)
            ? mapper.delete(draft, null, stamp)
            : mapper.put(draft, stamp);
    List<Mutation> mutations =
        old == null || mapper.keyOf(old).equals(mapper.keyOf(draft))
            ? List.of(put)
            : List.of(
                mapper.delete(old, version != null ? version : mapper.versionIn(row), stamp), put);
    return unknownFields.decide(mutations, row, documents ? List.of() : draft.unknown());
  }

  private void fillKey(Draft draft, Event event) {
    Object key = draft.missingKeyColumn() < 0 ? null : read(keys, event, Part.KEY);
    if (key != null) {
      mapper.fillKey(draft, key);
    }
  }

  private void requireKey(Draft draft, Event event) {
    if (!debezium || options.keyFormat() != SourceOptions.Format.STRING) {
      fillKey(draft, event);
    }
    if (draft.missingKeyColumn() >= 0) {
      throw new HaliteException(
          ErrorCode.INVALID_VALUE,
          "Key column "
              + mapper.keyColumnName(draft.missingKeyColumn())
              + " is missing or null in both the value and the record's key. Send it in either;"
              + " a key with several columns needs KEY_FORMAT 'json' or 'avro'.",
          null);
    }
  }

  private @Nullable Object version(Struct value, @Nullable Struct row) {
    String path = options.versionField();
    Field column = table.options().versionColumn();
    if (path == null || column == null) {
      return null;
    }
    Object version = valueAt("VERSION_FIELD", path, table.typeOf(column), value, row);
    if (version == null) {
      throw ErrorCode.INVALID_VALUE.error(
          "The event has no %s, which VERSION_FIELD names, so it cannot be put in order.", path);
    }
    return version;
  }

  private Stamp stamp(Event event, Struct value, @Nullable Struct row) {
    String path = options.timestampField();
    if (path == null
        || !(valueAt("TIMESTAMP_FIELD", path, Type.TIMESTAMP, value, row)
            instanceof Instant time)) {
      return arrival(event);
    }
    if (time.toEpochMilli() > clock.millis() + Stamp.MOST_MILLIS_AHEAD) {
      throw ErrorCode.INVALID_VALUE.error(
          "TIMESTAMP_FIELD %s is %s, more than an hour ahead, and would hide later writes. Send"
              + " epoch milliseconds or an ISO 8601 time.",
          path, time);
    }
    return new Stamp(time.toEpochMilli(), true);
  }

  private Stamp arrival(Event event) {
    long now = clock.millis();
    return new Stamp(event.timestamp() < 0 ? now : Math.min(event.timestamp(), now), false);
  }

  /** A path starts at the whole value or, failing that, at the row in its envelope. */
  private static @Nullable Object valueAt(
      String option, String path, Type type, Struct value, @Nullable Struct row) {
    Object node = FieldPath.find(value, path);
    try {
      return TreeValues.toType(node != null ? node : FieldPath.find(row, path), type);
    } catch (HaliteException misfit) {
      throw misfit.about(option + " " + path);
    }
  }
}
