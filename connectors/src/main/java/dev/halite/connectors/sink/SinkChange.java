package dev.halite.connectors.sink;

import dev.halite.config.events.EventValueReader.Form;
import dev.halite.config.events.ObjectFields;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * The write or delete that a record stands for.
 *
 * @param row the fields to write; for a delete, the known fields of the deleted row
 * @param before the row before an update, if an envelope has it
 */
record SinkChange(
    SinkRecord record, Kind kind, Form form, ObjectFields row, @Nullable ObjectFields before) {
  enum Kind {
    /** A row of a plain record, or of a change event that the table keeps as it is. */
    WRITE,
    /** A row that the database did not have under this key before. */
    INSERT,
    UPDATE,
    DELETE,
    TOMBSTONE
  }

  boolean isDelete() {
    return kind == Kind.DELETE || kind == Kind.TOMBSTONE;
  }

  /** Whether the record is a change event, whose key identifies a row of the source database. */
  boolean mirrors() {
    return kind != Kind.WRITE && kind != Kind.TOMBSTONE;
  }
}
