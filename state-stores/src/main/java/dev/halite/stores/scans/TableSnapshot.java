package dev.halite.stores.scans;

import dev.halite.config.limits.Deadline;
import dev.halite.plan.partition.KeyScan;
import dev.halite.serdes.keys.KeyCodec;
import dev.halite.stores.cells.RetentionHistory;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowSchema;
import dev.halite.stores.cells.RowView;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.layout.PartitionMetadata;
import dev.halite.stores.layout.StoredRows;
import dev.halite.stores.rocks.Snapshot;
import dev.halite.stores.sorted.KeyRanges;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A table's partition as one reader sees it.
 *
 * @param history the partition's retention history, extended by the reader's definition if that is
 *     later
 */
public record TableSnapshot(
    Snapshot records, RowSchema schema, RetentionHistory history, PartitionMetadata metadata) {
  StoredRows rows() {
    return new StoredRows(schema.keyCodec(), records::get);
  }

  RowView viewAt(long now, @Nullable Long asOf) {
    return new RowView(schema, history, now, asOf);
  }

  /**
   * Calls the visitor with the stored rows of a scan, whether they exist or not, until it returns
   * false.
   *
   * @return the number of rows visited
   */
  long visitRows(KeyScan scan, boolean repeatLast, Deadline deadline, Predicate<Row> visitor) {
    KeyCodec codec = schema.keyCodec();
    List<@Nullable Object> last = scan.resumeAfter();
    byte[] resumeKey = last == null ? null : codec.encode(last);
    StoredRows rows = rows();
    return new KeyRanges(Keyspace.heads(), codec, scan, resumeKey, repeatLast)
        .visit(
            records,
            deadline,
            at -> visitor.test(rows.of(() -> Keyspace.rowKeyOfHead(at.key()), null, at.value())));
  }
}
