package dev.halite.serdes.events;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.events.EventPath;
import dev.halite.config.events.ObjectFields;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows in a plain record's value. The value is an object or a list of objects. With
 * VALUE_PATH, each of those has a row or an array of rows at that path; otherwise each is a row.
 *
 * @param path VALUE_PATH, or null
 * @param isChangeEvent recognises the objects that must not be read as plain rows
 */
record RecordRows(
    @Nullable String path, OrderingFields ordering, Predicate<ObjectFields> isChangeEvent) {
  static final int MOST_ROWS = 100_000;

  /**
   * One row of a record.
   *
   * @param position its place among the record's rows, from 0, which is the same at every reading
   * @param value the object that holds the row, or the row itself
   * @param ordering where the paths of {@link OrderingFields} start
   */
  record EventRow(int position, ObjectFields fields, ObjectFields value, ObjectFields ordering) {
    EventRow(int position, ObjectFields fields) {
      this(position, fields, fields, fields);
    }
  }

  /** The rows in their order. Throws INVALID_VALUE or LIMIT_EXCEEDED. */
  List<EventRow> in(Object tree) {
    List<EventRow> rows = new ArrayList<>();
    for (Object item : itemsOf(tree, 0)) {
      ObjectFields value =
          requireObject(item, tree instanceof List ? "An item of the value" : "The value");
      if (path == null) {
        rows.add(new EventRow(rows.size(), value));
      } else {
        addRowsBelow(path, value, rows);
      }
    }
    return rows;
  }

  private void addRowsBelow(String valuePath, ObjectFields value, List<EventRow> rows) {
    Object found = EventPath.find(value, valuePath);
    if (found == null) {
      throw ErrorCode.INVALID_VALUE.error(
          "The value has nothing at VALUE_PATH '%s'. Check the path, or send an empty array there"
              + " for no rows.",
          valuePath);
    }
    ObjectFields shared = ordering.extractFrom(value);
    String subject =
        (found instanceof List ? "An item" : "The value") + " at VALUE_PATH '" + valuePath + "'";
    for (Object item : itemsOf(found, rows.size())) {
      rows.add(new EventRow(rows.size(), requireObject(item, subject), value, shared));
    }
  }

  private static List<?> itemsOf(Object node, int rowsBefore) {
    List<?> items = node instanceof List<?> list ? list : List.of(node);
    if (rowsBefore + items.size() > MOST_ROWS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The record has more than %,d rows, which is the limit. Send them in several records.",
          MOST_ROWS);
    }
    return items;
  }

  private ObjectFields requireObject(@Nullable Object node, String subject) {
    if (!(node instanceof ObjectFields object)) {
      throw ErrorCode.INVALID_VALUE.error(
          "%s is %s, but a row must be an object.", subject, TreeValues.describe(node));
    } else if (isChangeEvent.test(object)) {
      throw ErrorCode.INVALID_VALUE.error(
          "%s is a change event, which must be alone in its record and read without VALUE_PATH. To"
              + " read it as a plain row, set ENVELOPE = 'none'.",
          subject);
    }
    return object;
  }
}
