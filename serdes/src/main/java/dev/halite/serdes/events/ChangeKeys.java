package dev.halite.serdes.events;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.sources.Source;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Type;
import dev.halite.plan.mutations.SourceRowId;
import dev.halite.serdes.events.RowMapper.Dialect;
import dev.halite.serdes.events.RowMapper.Draft;
import dev.halite.serdes.mappings.EventMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds and checks the keys in change events: those of the table, and those of the database. */
record ChangeKeys(
    Table table, Source source, EventMapper mapping, RowMapper mapper, RecordKeys records) {
  /** Leaves room in one mutation for a row's old key, new key and cells. */
  private static final int LONGEST_KEY = 64 << 10;

  /** Whether a record's key has the columns of the table's key, unchanged, and no others. */
  boolean isTableKey(Object recordKey) {
    return mapper.isTableKey(mapping.renamed(recordKey));
  }

  /** Fills the draft's missing key columns that copy a field of the record's key. */
  void fill(Draft draft, Object recordKey) {
    mapper.fillKey(draft, mapping.renamed(recordKey));
  }

  /**
   * An old row under the names of the table's columns. Key columns are computed only for an event
   * without a record key, since only then is the whole old row sure to be logged.
   */
  @Nullable ObjectFields oldRow(
      @Nullable ObjectFields row, @Nullable Object recordKey, Dialect dialect) {
    if (row == null || mapping.isIdentity()) {
      return row;
    }
    return recordKey == null ? mapping.keyOf(row, dialect.reader()) : mapping.renamed(row);
  }

  /** Refuses key text that an integer column would alter: {@code 007} would collide with 7. */
  void requireDistinct(ObjectFields key) {
    for (int i = 0; i < key.size(); i++) {
      FieldNames.Target column =
          key.value(i) instanceof String ? mapper.columnsOf(mapping.renamed(key))[i] : null;
      if (key.value(i) instanceof String text
          && column != null
          && column.type().isInteger()
          && !String.valueOf(TreeValues.toType(text, column.type())).equals(text)) {
        throw ErrorCode.INVALID_VALUE.error(
            "The database's key '%.60s' would lose its spelling in column %s, which is %s, and"
                + " could meet another there. Mirror the rows into a table in which that column is"
                + " VARCHAR.",
            text, column.name(), column.type());
      }
    }
  }

  /**
   * Whether a delete's key holds only Debezium's fillers while its other fields have real values,
   * as under a replica identity that lacks the primary key.
   */
  static boolean hasFillerKey(@Nullable Object recordKey, @Nullable ObjectFields before) {
    return recordKey instanceof ObjectFields key
        && before != null
        && IntStream.range(0, key.size()).allMatch(i -> DebeziumChange.isFillerNode(key.value(i)))
        && IntStream.range(0, before.size())
            .anyMatch(
                i ->
                    key.positionOf(before.name(i)) < 0
                        && !before.name(i).startsWith("__")
                        && !DebeziumChange.isFillerNode(before.value(i)));
  }

  @Nullable SourceRowId counterpart(Event event, String header, boolean sameKey, Dialect dialect) {
    byte[] bytes = event.headers().get(header);
    Object tree = bytes == null ? null : records.readHeader(bytes);
    if (tree == null || !sameKey) {
      return tree == null ? null : RecordKeys.identityOf(tree);
    }
    List<Object> key = wholeKeyIn(mapping.renamed(tree), dialect);
    return key == null ? null : SourceRowId.ofTableKey(key);
  }

  /** The table's key in an old row; null if a part is missing, or all parts may be fillers. */
  @Nullable List<Object> keyIn(@Nullable Object old, Dialect dialect) {
    List<Object> key = old == null ? null : wholeKeyIn(old, dialect);
    return key == null || key.stream().allMatch(DebeziumChange::isFiller) ? null : key;
  }

  @Nullable List<Object> wholeKeyIn(Object tree, Dialect dialect) {
    Draft draft = mapper.empty(dialect);
    try {
      mapper.fillKey(draft, tree);
      return draft.missingKeyColumn() < 0 ? requireShort(mapper.keyOf(draft)) : null;
    } catch (HaliteException noRowHasIt) {
      return null;
    }
  }

  boolean sharesUnmarkedRows() {
    return source.traits().unmarkedRows()
        && table.sources().stream().filter(each -> each.traits().unmarkedRows()).count() > 1;
  }

  /**
   * Asks to link existing rows to record keys, if every key field has an integer or VARCHAR column.
   * Returns null if that is done already, needless or impossible.
   */
  @Nullable DecodeResult linksNeeded(@Nullable Object recordKey) {
    if (source.traits().linked()
        || !(recordKey instanceof ObjectFields key)
        || isTableKey(key)
        || sharesUnmarkedRows()) {
      return null;
    }
    FieldNames.@Nullable Target[] targets = mapper.columnsOf(mapping.renamed(key));
    List<Field> columns = new ArrayList<>();
    for (int position : RecordKeys.inOrderOfNames(key)) {
      FieldNames.Target target = targets[position];
      if (target == null
          || !(target.field() instanceof Field.Declared)
          || !(target.type().isInteger() || target.type().kind() == Type.Kind.VARCHAR)) {
        return null;
      }
      columns.add(target.field());
    }
    return new DecodeResult.NeedsLinks(columns);
  }

  @CanIgnoreReturnValue
  static List<Object> requireShort(List<Object> key) {
    long length = 0;
    for (Object part : key) {
      length +=
          part instanceof String text
              ? text.length()
              : part instanceof Binary binary ? binary.bytes().length : 0;
    }
    if (length > LONGEST_KEY) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The row's key has %d characters, and that of a mirror may have %d. Choose a shorter"
              + " key.",
          length, LONGEST_KEY);
    }
    return key;
  }
}
