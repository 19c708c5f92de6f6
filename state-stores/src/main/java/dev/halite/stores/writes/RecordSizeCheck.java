package dev.halite.stores.writes;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.Index;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.rows.EncodedCells;
import dev.halite.stores.cells.CellAddress;
import dev.halite.stores.cells.Row;

/** Keeps every record of a change small enough for Kafka, where a refusal would stop the task. */
record RecordSizeCheck(RecordLimits records) {
  void check(RowChange change, Table table, boolean isDelete) {
    long familyMaxBytes = records.familyBytes();
    // A tombstone can be larger than the value that it replaces, and must still fit a full family.
    long limit = isDelete ? familyMaxBytes + familyMaxBytes / 8 : familyMaxBytes;
    long keyBytes = change.after().key().length;
    if (keyBytes > familyMaxBytes) {
      throw tooLarge("The primary key", table, keyBytes, familyMaxBytes);
    }
    for (int family : change.families()) {
      long bytes = sizeOf(change.after(), family);
      if (keyBytes + bytes > limit && bytes > sizeOf(change.before(), family)) {
        String subject =
            family == CellAddress.DECLARED
                ? "The columns"
                : "Family " + table.family(family).name();
        throw tooLarge(subject, table, keyBytes + bytes, familyMaxBytes);
      }
    }
  }

  /** Refuses an index entry of more than twice the limit of a family. */
  void checkEntry(Index index, Table table, long bytes) {
    long limit = 2L * records.familyBytes();
    if (bytes > limit) {
      throw tooLarge("The entry in index " + index.name(), table, bytes, limit);
    }
  }

  private static long sizeOf(Row row, int family) {
    EncodedCells cells = row.family(family);
    return cells == null ? 0 : cells.size();
  }

  private HaliteException tooLarge(String subject, Table table, long bytes, long limit) {
    return ErrorCode.LIMIT_EXCEEDED.error(
        "%s of this row of table %s would take %d bytes, and the limit is %d, so the write was"
            + " refused. Write less, keep fewer versions, spread the data over more families or"
            + " rows, or raise %s.",
        subject, table.name(), bytes, limit, records.familySetting());
  }
}
