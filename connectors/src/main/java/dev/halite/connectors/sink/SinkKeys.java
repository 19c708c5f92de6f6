package dev.halite.connectors.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueText;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads the keys of one topic. A key such as {@code "a"} may be JSON or may be the text itself; the
 * records that repeat their key in their value show which.
 */
final class SinkKeys {
  /** The replacement character, which a decoder puts in place of bytes that it cannot read. */
  private static final char LOST = '\uFFFD';

  /** For each encoding, whether the last key that appeared to have it was plain text. */
  private final Map<KeyEncoding, Boolean> literal = new EnumMap<>(KeyEncoding.class);

  private boolean changeEvents;
  private boolean namesOtherRows;

  /** Notes that the topic holds change events, and whether their key is the table's key. */
  void sawChangeEvent(boolean keyIsTheTables) {
    changeEvents = true;
    namesOtherRows = !keyIsTheTables;
  }

  /** Whether the last change event's key differed from the table's key. */
  boolean namesOtherRows() {
    return namesOtherRows;
  }

  /**
   * Whether a tombstone belongs to a change stream: the topic has had a change event, or the key's
   * schema is named after the topic, as Debezium's are.
   */
  boolean belongsToChangeEvents(SinkRecord tombstone) {
    Schema schema = tombstone.keySchema();
    return changeEvents
        || (schema != null && (tombstone.originalTopic() + ".Key").equals(schema.name()));
  }

  /** Learns how keys are encoded, from a record whose value has the table's one key column. */
  void learn(SinkRecord record, Object keyInValue) {
    byte[] bytes = rawBytes(record);
    String text = bytes == null ? null : textOf(record, bytes);
    KeyEncoding encoding = bytes == null ? null : KeyEncoding.of(bytes, text);
    if (bytes == null || encoding == null) {
      return;
    }
    String meant = ValueText.of(keyInValue);
    if (meant.equals(text)) {
      literal.put(encoding, true);
    } else if (encoding != KeyEncoding.INTEGER
        || meant.equals(String.valueOf(encoding.read(bytes)))) {
      literal.put(encoding, false);
    }
  }

  /**
   * The trees that the record's key may stand for: none if it has no key. There are two only for a
   * delete by a quoted key when no record has shown whether the quotes belong to the text.
   *
   * @param single the type of the table's key column if it has only one, else null
   */
  List<Object> read(SinkRecord record, @Nullable Type single, boolean deletes) {
    byte[] bytes = rawBytes(record);
    if (bytes == null) {
      Object tree = ConnectTrees.of(record.keySchema(), record.key());
      return tree == null ? List.of() : List.of(tree);
    }
    String text = textOf(record, bytes);
    KeyEncoding encoding = KeyEncoding.of(bytes, text);
    if (Type.VARBINARY.equals(single)
        && encoding != KeyEncoding.OBJECT
        && record.key() instanceof byte[]) {
      return List.of(new Binary(bytes));
    }
    Object tree = encoding == null ? null : encoding.read(bytes);
    Boolean isLiteral = encoding == null ? null : literal.get(encoding);
    if (encoding == KeyEncoding.INTEGER && text != null && text.indexOf(LOST) >= 0) {
      tree = null;
    }
    if (text == null || isBinary(text)) {
      if (encoding == KeyEncoding.INTEGER && tree != null && !Boolean.TRUE.equals(isLiteral)) {
        return List.of(tree);
      } else if (text == null || (text.indexOf(LOST) >= 0 && text.indexOf('\0') >= 0)) {
        throw new DataException(
            "The record's key is not UTF-8 text. Set a key.converter that can read it.");
      }
    }
    if (tree == null) {
      return List.of(text);
    } else if (isLiteral != null) {
      return List.of(isLiteral ? text : tree);
    } else if (encoding == KeyEncoding.QUOTED
        && single != null
        && single.kind() == Type.Kind.VARCHAR) {
      // With no other evidence, a write stores its row under the whole text, quotes included.
      if (!deletes) {
        literal.put(encoding, true);
      }
      return deletes ? List.of(tree, text) : List.of(text);
    }
    return List.of(encoding == KeyEncoding.INTEGER ? text : tree);
  }

  /** Whether the record's key is a struct's text, in which a value's comma reads as a new field. */
  static boolean isStructText(SinkRecord record) {
    byte[] bytes = rawBytes(record);
    return bytes != null && KeyEncoding.of(bytes, textOf(record, bytes)) == KeyEncoding.STRUCT;
  }

  /**
   * The fields of a record's key, for a table that is to be created. A scalar key is named after
   * the key column, if there is just one. Empty if the key cannot be read.
   */
  static ObjectFields fieldsOf(SinkRecord record, List<String> keyColumns) {
    ObjectFields fields = new ObjectFields();
    try {
      Type single = record.key() instanceof byte[] ? Type.VARBINARY : Type.VARCHAR;
      Object tree = record.key() == null ? null : new SinkKeys().read(record, single, false).get(0);
      if (tree instanceof ObjectFields struct) {
        return struct;
      } else if (tree != null && keyColumns.size() == 1) {
        fields.add(keyColumns.get(0), tree);
        if (record.keySchema() != null && !(tree instanceof Long && rawBytes(record) != null)) {
          fields.declare(
              Map.of(keyColumns.get(0), ConnectTrees.typeOf(record.keySchema()).column()));
        }
      }
    } catch (DataException | HaliteException reportedWhenItIsWritten) {
      return fields;
    }
    return fields;
  }

  static List<String> namesOf(ObjectFields fields) {
    return IntStream.range(0, fields.size()).mapToObj(fields::name).toList();
  }

  /** The key's bytes, if it is text or bytes without a named schema; otherwise null. */
  private static byte @Nullable [] rawBytes(SinkRecord record) {
    if (record.keySchema() != null && record.keySchema().name() != null) {
      return null;
    }
    return record.key() instanceof String text
        ? text.getBytes(UTF_8)
        : record.key() instanceof byte[] bytes ? bytes : null;
  }

  private static @Nullable String textOf(SinkRecord record, byte[] bytes) {
    return record.key() instanceof String text ? text : KeyEncoding.textOf(bytes);
  }

  /** Guesses by control characters, which text seldom has and most integers' bytes do. */
  private static boolean isBinary(String text) {
    return text.chars().anyMatch(c -> c < ' ' && !Character.isWhitespace(c));
  }
}
