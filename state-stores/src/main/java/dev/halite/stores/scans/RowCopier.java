package dev.halite.stores.scans;

import dev.halite.config.values.Binary;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.serdes.rows.RowImage;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowDraft;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.layout.StoredRows;
import dev.halite.stores.partition.RowCopy;
import dev.halite.stores.rocks.RocksCursor;
import dev.halite.stores.sources.SourceNotes;
import java.util.ArrayList;
import java.util.List;

/** Copies one chunk of rows for a backup, each row whole and without its expired data. */
public final class RowCopier {
  /** A chunk, and a batch, ends with the first row or family that takes it past this size. */
  private static final int FULL_BYTES = 1 << 20;

  private final TableSnapshot snapshot;
  private final long now;
  private final int lastFamily;
  private final List<byte[]> batches = new ArrayList<>();
  private final ByteWriter body = new ByteWriter();

  public RowCopier(TableSnapshot snapshot, long now) {
    this.snapshot = snapshot;
    this.now = now;
    this.lastFamily = snapshot.history().current().familyOfTtlColumn();
  }

  /** Copies the chunk of rows that starts at a row key. */
  public RowCopy copyFrom(byte[] from) {
    StoredRows stored = snapshot.rows();
    long rows = 0;
    long headBytes = 0;
    try (RocksCursor at =
        snapshot.records().cursor(Keyspace.head(from), Keyspace.endOf(Keyspace.heads()))) {
      boolean more = at.first();
      for (; more && batches.isEmpty() && headBytes < FULL_BYTES; more = at.next()) {
        byte[] key = Keyspace.rowKeyOfHead(at.key());
        byte[] head = at.value();
        headBytes += key.length + head.length;
        Row row =
            new RowDraft(
                    stored.of(() -> key, null, head), snapshot.schema(), snapshot.history(), now)
                .build();
        rows += row.hasValues() ? 1 : 0;
        if (!row.head().isEmpty()) {
          copy(row);
        }
      }

      endBatch();
      return new RowCopy(batches, rows, more ? Keyspace.rowKeyOfHead(at.key()) : null);
    }
  }

  /** Copies the chunk of notes that starts at a key; see {@link SourceNotes#forBackup}. */
  public RowCopy copyNotesFrom(byte[] from, long since) {
    long bytes = 0;
    try (RocksCursor at =
        snapshot
            .records()
            .cursor(from.length == 0 ? Keyspace.notes() : from, Keyspace.endOf(Keyspace.notes()))) {
      boolean more = at.first();
      for (; more && bytes < FULL_BYTES; more = at.next()) {
        byte[] note = at.value();
        bytes += note.length;
        SourceNotes.forBackup(at.key(), note, since)
            .forEach(mutation -> MutationCodec.write(body, mutation));
      }
      if (!more) {
        // Back up truncates too: older records may be unread, or a TRUNCATE scan unfinished.
        snapshot
            .metadata()
            .truncates()
            .values()
            .forEach(origin -> MutationCodec.write(body, new SourceMutation.Truncate(origin)));
      }
      endBatch();
      return new RowCopy(batches, 0, more ? at.key() : null);
    }
  }

  private void copy(Row row) {
    row.image().inParts(FULL_BYTES, lastFamily).forEach(part -> write(row, part));
  }

  private void write(Row row, RowImage image) {
    MutationCodec.write(body, new Mutation.Restore(row.keyValues(), new Binary(image.encode())));
    if (body.size() >= FULL_BYTES) {
      endBatch();
    }
  }

  private void endBatch() {
    if (body.size() > 0) {
      batches.add(MutationCodec.encode(0, null, body.toArray()));
      body.clear();
    }
  }
}
