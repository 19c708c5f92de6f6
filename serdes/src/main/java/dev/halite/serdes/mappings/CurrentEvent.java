package dev.halite.serdes.mappings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Utf8;
import com.google.common.primitives.Ints;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.EventPath;
import dev.halite.config.events.EventValueReader;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import dev.halite.config.events.UnchangedValue;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.plan.mappings.Mapping.EventInput;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The event that a mapping's expressions are reading, as trees. For one thread. */
final class CurrentEvent {
  private static final long STEPS_FOR_A_PARSED_CHARACTER = 8;

  /** The depth of a row's fields in an envelope. */
  private static final int ENVELOPE_DEPTH = 2;

  private static final RecordParts NO_RECORD = new RecordParts(() -> null, Map.of(), 0, 0, -1);

  private final Budget budget;
  private final EventPath.Tree<Object> fields = (node, name) -> EventPath.field(open(node), name);
  private RecordParts record = NO_RECORD;
  private @Nullable Object key;
  private boolean hasReadKey;
  private @Nullable ObjectFields headers;
  private ObjectFields row = new ObjectFields();
  private @Nullable ObjectFields value;
  private EventValueReader reader =
      new EventValueReader(EventValueReader.Route.SOURCE, EventValueReader.Form.PLAIN);

  /** Ends an expression that reads a value which Debezium has left out as unchanged. */
  static final class UnchangedValueException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnchangedValueException() {
      super(null, null, false, false);
    }
  }

  CurrentEvent(Budget budget) {
    this.budget = budget;
  }

  void moveTo(RecordParts next) {
    record = next;
    hasReadKey = false;
    headers = null;
  }

  /**
   * Without a {@code nextValue}, the row is only a key, and the record's place and time are NULL.
   */
  void moveTo(ObjectFields nextRow, @Nullable ObjectFields nextValue, EventValueReader nextReader) {
    row = nextRow;
    value = nextValue;
    reader = nextReader;
  }

  EventValueReader reader() {
    return reader;
  }

  /** The node that some keys and positions lead to from an input, or null. */
  @Nullable Object read(EventInput input, List<String> steps) {
    Object node = rootOf(input);
    for (int i = 0; node != null && i < steps.size(); i++) {
      node = child(open(node), steps.get(i));
    }
    if (UnchangedValue.is(node) || (readsChanges() && holdsUnchanged(node, ENVELOPE_DEPTH))) {
      throw new UnchangedValueException();
    }
    return node;
  }

  /** Whether the row has the field, or the top-level field that a dotted name starts at. */
  boolean has(String field) {
    for (int i = 0; i < row.size(); i++) {
      if (EventPath.startsAt(field, row.name(i))) {
        return true;
      }
    }
    return false;
  }

  boolean readsChanges() {
    return reader.form() != EventValueReader.Form.PLAIN;
  }

  /** The tree of a node that is the text of a JSON object or array; any other node as it is. */
  Object open(Object node) {
    if (node instanceof ObjectFields object && !UnchangedValue.is(node)) {
      budget.spend(object.size());
      return node;
    } else if (UnchangedValue.is(node)) {
      throw new UnchangedValueException();
    }
    String text =
        node instanceof String || node instanceof JsonText ? node.toString().stripLeading() : "";
    if (!text.startsWith("{") && !text.startsWith("[")) {
      return node;
    }
    budget.spend(STEPS_FOR_A_PARSED_CHARACTER * text.length());
    byte[] bytes = text.getBytes(UTF_8);
    try {
      return requireNonNull(TreeJson.parse(bytes, 0, bytes.length));
    } catch (HaliteException problem) {
      if (problem.code() != ErrorCode.INVALID_VALUE) {
        throw problem;
      }
      return node;
    }
  }

  private @Nullable Object rootOf(EventInput input) {
    return switch (input.part()) {
      case FIELD -> EventPath.<Object>find(row, input.field(), fields);
      case VALUE -> value;
      case KEY -> key();
      case HEADERS -> headers();
      case PARTITION -> Long.valueOf(record.partition());
      case OFFSET -> value == null ? null : Long.valueOf(record.offset());
      case TIMESTAMP ->
          value == null || record.timestamp() < 0
              ? null
              : Coercion.toType(record.timestamp(), Type.TIMESTAMP);
    };
  }

  private @Nullable Object key() {
    if (!hasReadKey) {
      key = record.key().get();
      hasReadKey = true;
    }
    return key;
  }

  /** A header is text if its bytes are UTF-8. */
  private ObjectFields headers() {
    if (headers == null) {
      ObjectFields all = new ObjectFields(record.headers().size(), Map.of());
      record
          .headers()
          .forEach(
              (name, bytes) ->
                  all.add(
                      name,
                      bytes == null
                          ? null
                          : Utf8.isWellFormed(bytes)
                              ? new String(bytes, UTF_8)
                              : new Binary(bytes)));
      headers = all;
    }
    return headers;
  }

  private static @Nullable Object child(Object node, String step) {
    if (node instanceof List<?> items) {
      Integer position = Ints.tryParse(step);
      return position != null && position >= 0 && position < items.size()
          ? items.get(position)
          : null;
    }
    return node instanceof ObjectFields object ? object.get(step) : null;
  }

  private static boolean holdsUnchanged(@Nullable Object node, int depth) {
    if (depth > 0 && node instanceof ObjectFields object) {
      for (int i = 0; i < object.size(); i++) {
        if (UnchangedValue.is(object.value(i)) || holdsUnchanged(object.value(i), depth - 1)) {
          return true;
        }
      }
    }
    return false;
  }
}
