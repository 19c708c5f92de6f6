package dev.halite.serdes.events;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.events.LogicalValue;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.values.Type;
import dev.halite.plan.mutations.Origin;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A change event, out of its envelope or from a flattened record.
 *
 * @param before the old row as the database logged it, which is often only its key, or null
 * @param after null for a delete or a truncate
 * @param value the record's whole value, in which the paths of options start
 */
record DebeziumChange(
    Operation operation,
    @Nullable ObjectFields before,
    @Nullable ObjectFields after,
    ObjectFields value,
    Shape shape) {
  /** The field that Debezium's ExtractNewRecordState adds when it rewrites deletes. */
  static final String DELETED = "__deleted";

  /** Debezium 3 puts this header on every record, tombstones included. */
  static final String HEADER = "__debezium.context.connectorName";

  private static final Set<String> OPERATIONS = Set.of("c", "r", "u", "d", "t");
  private static final List<String> ENVELOPE_FIELDS = List.of("op", "before", "after", "source");
  private static final Pattern LAST_NUMBER = Pattern.compile("(\\d{1,18})\\D*$");

  enum Operation {
    WRITE,
    SNAPSHOT,
    DELETE,
    TRUNCATE
  }

  /** The layout of the event. */
  enum Shape {
    ENVELOPE,
    FLATTENED,
    /** An envelope whose rows are whole documents, as MongoDB's extended JSON. */
    MONGO
  }

  /** Whether a value looks like an envelope. */
  static boolean isEnvelope(ObjectFields value) {
    return value.get("op") instanceof String operation
        && OPERATIONS.contains(operation)
        && (value.positionOf("after") >= 0
            || value.positionOf("before") >= 0
            || value.get("source") instanceof ObjectFields);
  }

  /**
   * Whether the source stores envelopes as rows: it reads a field named like an envelope's, and the
   * row inside has no such field.
   */
  static boolean isMeantAsRow(ObjectFields envelope, Predicate<String> readsField) {
    Object row = envelope.get("after") != null ? envelope.get("after") : envelope.get("before");
    return ENVELOPE_FIELDS.stream()
        .filter(name -> envelope.positionOf(name) >= 0)
        .filter(readsField)
        .anyMatch(name -> !(row instanceof ObjectFields struct && struct.positionOf(name) >= 0));
  }

  /** Unpacks an envelope, or throws INVALID_VALUE. */
  static DebeziumChange of(ObjectFields envelope) {
    if (!(envelope.get("op") instanceof String code)) {
      throw ErrorCode.INVALID_VALUE.error(
          "The value has no op field, so it is not a Debezium change event. If a transform has"
              + " removed the envelope, set ENVELOPE = 'flattened'; for other records, ENVELOPE ="
              + " 'none'.");
    }
    Operation operation =
        switch (code) {
          case "c", "u" -> Operation.WRITE;
          case "r" -> Operation.SNAPSHOT;
          case "d" -> Operation.DELETE;
          case "t" -> Operation.TRUNCATE;
          default ->
              throw ErrorCode.INVALID_VALUE.error(
                  "The Debezium operation '%.20s' changes no row; c, r, u, d and t do.", code);
        };
    boolean mongo =
        MongoJson.isDocument(envelope.get("after"))
            || MongoJson.isDocument(envelope.get("before"))
            || (envelope.get("source") instanceof ObjectFields source
                && "mongodb".equals(source.get("connector")));
    ObjectFields after =
        operation == Operation.WRITE || operation == Operation.SNAPSHOT
            ? requireAfter(envelope, code, mongo)
            : null;
    return new DebeziumChange(
        operation,
        rowOf(envelope.get("before")),
        after,
        envelope,
        mongo ? Shape.MONGO : Shape.ENVELOPE);
  }

  static DebeziumChange flattened(ObjectFields row) {
    return TreeValues.toType(row.get(DELETED), Type.BOOLEAN) instanceof Boolean deleted && deleted
        ? new DebeziumChange(Operation.DELETE, row, null, row, Shape.FLATTENED)
        : new DebeziumChange(Operation.WRITE, null, row, row, Shape.FLATTENED);
  }

  /** Adds the event's position in the database's log to the origin, if the record has it. */
  Origin withLogPosition(Origin origin) {
    if (shape == Shape.FLATTENED) {
      return Stream.of("__lsn", "__source_lsn")
          .map(value::get)
          .filter(Long.class::isInstance)
          .findFirst()
          .map(lsn -> origin.inLogAt((Long) lsn, 0))
          .orElse(origin);
    }
    if (!(value.get("source") instanceof ObjectFields source)) {
      return origin;
    }
    return origin.inLogAt(sequenceIn(source), source.get("ts_ms") instanceof Long time ? time : 0);
  }

  /** Whether the value may be Debezium's filler for a NOT NULL column that was not logged. */
  static boolean isFiller(@Nullable Object value) {
    return (value instanceof Number number && number.doubleValue() == 0)
        || "".equals(value)
        || Instant.EPOCH.equals(value)
        || LocalDate.EPOCH.equals(value);
  }

  /** As {@link #isFiller}, for a node of the event's tree. */
  static boolean isFillerNode(@Nullable Object node) {
    return node == null
        || Boolean.FALSE.equals(node)
        || isFiller(node instanceof LogicalValue logical ? logical.valueFor(Type.BIGINT) : node);
  }

  /**
   * PostgreSQL's LSN, which an incremental snapshot has only in its sequence; MySQL's file and
   * position; or Oracle's SCN.
   */
  private static long sequenceIn(ObjectFields source) {
    if (source.get("lsn") instanceof Long lsn) {
      return lsn;
    } else if (source.get("pos") instanceof Long position
        && source.get("file") instanceof String file) {
      return position == 0 ? 0 : (lastNumberIn(file) << Integer.SIZE) + position;
    }
    Object text = source.get("scn") != null ? source.get("scn") : source.get("sequence");
    return text instanceof String numbers ? lastNumberIn(numbers) : 0;
  }

  private static long lastNumberIn(String text) {
    Matcher number = LAST_NUMBER.matcher(text.substring(Math.max(0, text.length() - 64)));
    return number.find() ? Long.parseLong(number.group(1)) : 0;
  }

  private static @Nullable ObjectFields rowOf(@Nullable Object node) {
    return (MongoJson.isDocument(node) ? MongoJson.parse(String.valueOf(node)) : node)
            instanceof ObjectFields row
        ? row
        : null;
  }

  private static ObjectFields requireAfter(ObjectFields envelope, String operation, boolean mongo) {
    ObjectFields row = rowOf(envelope.get("after"));
    if (row == null) {
      throw ErrorCode.INVALID_VALUE.error(
          "The Debezium operation '%s' needs an object in its after field, but got %s.%s",
          operation,
          TreeValues.describe(envelope.get("after")),
          mongo ? " Set capture.mode=change_streams_update_full in Debezium." : "");
    }
    return row;
  }
}
