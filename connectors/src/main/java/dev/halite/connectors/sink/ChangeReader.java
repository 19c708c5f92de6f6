package dev.halite.connectors.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.EventValueReader.Form;
import dev.halite.config.events.ObjectFields;
import dev.halite.connectors.sink.SinkChange.Kind;
import dev.halite.connectors.sink.SinkConfig.Envelope;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Reads one table's records as changes: plain rows, Debezium's envelopes, flattened events. */
final class ChangeReader {
  static final String USE_A_SOURCE =
      "Feed the table from a source, with CREATE SOURCE, in place of the sink.";

  private static final String DELETED = "__deleted";

  /** Debezium's header on the insert that is the second half of a change of key. */
  private static final String OLD_KEY = "__debezium.oldkey";

  private static final Set<String> OPERATIONS = Set.of("c", "r", "u", "d", "t", "m");

  private final Envelope envelope;
  private final boolean keepsDeleted;
  private final boolean keepsEnvelopes;
  private final boolean keepsWrappers;

  /**
   * If the table has a column named like a field of an envelope or a wrapper, that field is data
   * and is not interpreted.
   */
  ChangeReader(Envelope envelope, Predicate<String> hasColumn) {
    this.envelope = envelope;
    this.keepsDeleted = hasColumn.test(DELETED);
    this.keepsEnvelopes = hasColumn.test("after");
    this.keepsWrappers = hasColumn.test("schema") && hasColumn.test("payload");
  }

  /** Throws DataException if the record is not a change that the sink can apply. */
  SinkChange read(SinkRecord record) {
    ObjectFields value = valueOf(record);
    if (value == null) {
      Form form =
          envelope == Envelope.DEBEZIUM || envelope == Envelope.FLATTENED
              ? Form.FLATTENED
              : Form.PLAIN;
      return new SinkChange(record, Kind.TOMBSTONE, form, new ObjectFields(), null);
    } else if (envelope == Envelope.DEBEZIUM || (envelope != Envelope.NONE && isEnvelope(value))) {
      return unpack(record, value);
    } else if (envelope == Envelope.FLATTENED
        || (envelope == Envelope.AUTO && value.positionOf(DELETED) >= 0)) {
      return flattened(record, value);
    }
    return new SinkChange(record, Kind.WRITE, Form.PLAIN, value, null);
  }

  /** Null for a tombstone. Text and bytes are read as JSON. */
  private @Nullable ObjectFields valueOf(SinkRecord record) {
    Object value = record.value();
    if (value == null) {
      return null;
    }
    byte[] json =
        value instanceof String text
            ? text.getBytes(UTF_8)
            : value instanceof byte[] bytes ? bytes : null;
    String cause = "";
    try {
      Object tree =
          json != null
              ? ConnectTrees.parse(json, !keepsWrappers)
              : ConnectTrees.of(record.valueSchema(), value);
      if (tree instanceof ObjectFields fields) {
        return fields;
      } else if (tree == null && json != null && new String(json, UTF_8).strip().endsWith("}")) {
        return null;
      }
    } catch (HaliteException unreadable) {
      if (json == null) {
        throw new DataException(
            "The value is not what its schema says. " + unreadable.getMessage());
      }
      cause = " " + unreadable.getMessage();
    }
    throw new DataException(
        "The value is not a struct, a map or a JSON object, so it is no row."
            + cause
            + " Check value.converter.");
  }

  /**
   * If the table has a column named {@code after}, it stores whole envelopes, unless the database's
   * rows have such a column themselves.
   */
  private boolean isEnvelope(ObjectFields value) {
    if (!(value.get("op") instanceof String operation && OPERATIONS.contains(operation))) {
      return false;
    }
    Object row = value.get("after") != null ? value.get("after") : value.get("before");
    boolean shaped =
        row instanceof ObjectFields
            || (value.get("source") instanceof ObjectFields source
                && (source.get("connector") != null || value.positionOf("after") >= 0));
    return shaped
        && (!keepsEnvelopes
            || (row instanceof ObjectFields fields && fields.positionOf("after") >= 0));
  }

  private static SinkChange unpack(SinkRecord record, ObjectFields envelope) {
    if (!(envelope.get("op") instanceof String operation)) {
      throw new DataException(
          "The value has no op field, so it is not Debezium's envelope. If a transform has removed"
              + " that, set envelope=flattened.");
    }
    ObjectFields before = envelope.get("before") instanceof ObjectFields row ? row : null;
    if (operation.equals("d")) {
      return new SinkChange(
          record, Kind.DELETE, Form.ENVELOPE, before != null ? before : new ObjectFields(), null);
    } else if (envelope.get("after") instanceof ObjectFields after) {
      Kind kind = operation.equals("u") ? Kind.UPDATE : Kind.INSERT;
      return new SinkChange(record, kind, Form.ENVELOPE, after, before);
    }
    throw new DataException(
        (operation.equals("t")
                ? "The sink cannot apply a Debezium truncate, which names no rows. "
                : "The Debezium operation '%.20s' has no object in its after field, so the sink has no row to write. "
                    .formatted(operation))
            + USE_A_SOURCE);
  }

  private SinkChange flattened(SinkRecord record, ObjectFields value) {
    if (keepsDeleted) {
      return new SinkChange(record, Kind.WRITE, Form.FLATTENED, value, null);
    }
    int mark = value.positionOf(DELETED);
    Kind kind = record.headers().lastWithName(OLD_KEY) != null ? Kind.INSERT : Kind.UPDATE;
    if (mark >= 0 && String.valueOf(value.value(mark)).equalsIgnoreCase("true")) {
      kind = Kind.DELETE;
    }
    if (mark >= 0) {
      value.remove(mark);
    }
    return new SinkChange(record, kind, Form.FLATTENED, value, null);
  }
}
