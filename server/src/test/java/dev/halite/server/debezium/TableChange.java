package dev.halite.server.debezium;

import java.util.List;

/** One statement of a {@link TableHistory}. */
sealed interface TableChange {
  record Insert(PostgresRow row) implements TableChange {}

  /** Sets the columns that differ, and no others. */
  record Update(PostgresRow before, PostgresRow after) implements TableChange {}

  record Delete(PostgresRow row) implements TableChange {}

  record Truncate() implements TableChange {}

  record AddColumn(PostgresColumn column) implements TableChange {}

  /** Asks for an incremental snapshot, while the table has these rows. */
  record Snapshot(List<PostgresRow> rows) implements TableChange {}
}
