package dev.halite.stores.writes;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.Binary;
import dev.halite.plan.mutations.SourceRowId;
import dev.halite.plan.mutations.Transfer;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.rows.RowImage;
import dev.halite.stores.cells.RetentionHistory;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowDraft;
import dev.halite.stores.cells.RowSchema;
import dev.halite.stores.conversion.ImageMapper;
import dev.halite.stores.conversion.LayoutMapping;
import dev.halite.stores.layout.CopyLedger;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.partition.CopyFaults;
import dev.halite.stores.partition.TableStore;
import dev.halite.stores.sources.NoteMapper;
import dev.halite.stores.sources.SourceNotes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends each changed row, whole and in its next layout, to the table's shadow. It never refuses a
 * write: a row that cannot be converted is reported to the shadow, which fails the change.
 */
final class ShadowMaintainer implements IndexMaintainer {
  private final RowSchema schema;
  private final RetentionHistory history;
  private final LayoutMapping mapping;
  private final ImageMapper images;
  private final SourceNotes notes;
  private final long partBytes;
  private final boolean mayCollide;
  private int lossesSent;

  /** The new key of the row before the prepared change, if it had one. */
  private @Nullable List<Object> formerKey;

  ShadowMaintainer(
      RowSchema schema, RetentionHistory history, SourceNotes notes, RecordLimits limits) {
    this.schema = schema;
    this.history = history;
    this.notes = notes;
    mapping = new LayoutMapping(schema.table());
    images = new ImageMapper(mapping, schema, history);
    partBytes = limits.familyBytes();
    mayCollide = mapping.mayCollide();
  }

  @Override
  public void prepare(RowChange change, long now) {
    try {
      formerKey = images.keyOf(change.before());
    } catch (RuntimeException neverCopied) {
      RowApplier.rethrowIfOfStore(neverCopied);
      formerKey = null;
    }
  }

  @Override
  public void apply(RowChange change, long now, TableStore.Effects effects) {
    Row before = change.before();
    List<Transfer.CopiedRow> parts = partsOf(change.after(), effects);
    boolean replaced =
        !parts.isEmpty()
            && parts.get(0).key().equals(formerKey)
            && (!mayCollide || change.after().hasValues());
    // Where rows can share a key, a tombstone may be another row's, and is left to expire.
    if (formerKey != null && !replaced && (!mayCollide || before.hasValues())) {
      send(
          new Transfer.CopiedRow(formerKey, ownerOf(before), 0, null), before.keyValues(), effects);
    }
    parts.forEach(part -> send(part, before.keyValues(), effects));
  }

  @Override
  public boolean maintains(long id) {
    return id == mapping.change().targetId();
  }

  @Override
  public boolean backfill(Row row, long now, TableStore.Effects effects) {
    RowDraft draft = new RowDraft(row, schema, history, now);
    partsOf(draft.isUnchanged() ? row : draft.build(), effects)
        .forEach(part -> send(part, row.keyValues(), effects));
    return true;
  }

  @Override
  public void flush(TableStore.Effects effects) {
    for (SourceNotes.Change note : notes.drainChanges()) {
      List<Object> name = List.of(Keyspace.nameOfNote(note.key()));
      Transfer.CopiedNote copy;
      try {
        copy = NoteMapper.copyOf(note, mapping);
      } catch (RuntimeException failure) {
        report(name, failure, effects);
        continue;
      }
      if (copy != null) {
        send(copy, name, effects);
      }
    }
  }

  private List<Transfer.CopiedRow> partsOf(Row row, TableStore.Effects effects) {
    try {
      List<Object> key = images.keyOf(row);
      if (key == null) {
        return List.of();
      }
      List<Transfer.CopiedRow> parts = new ArrayList<>(1);
      for (RowImage image :
          images.imageOf(row).inParts(partBytes, history.current().familyOfTtlColumn())) {
        parts.add(
            new Transfer.CopiedRow(key, ownerOf(row), parts.size(), new Binary(image.encode())));
      }
      return parts;
    } catch (RuntimeException failure) {
      report(row.keyValues(), failure, effects);
      return List.of();
    }
  }

  private @Nullable String ownerOf(Row row) {
    if (!mayCollide) {
      return null;
    }
    return row.hasValues() ? "(" + SourceRowId.textOf(row.keyValues()) + ")" : "";
  }

  private void send(Transfer transfer, List<Object> oldKey, TableStore.Effects effects) {
    try {
      effects.transfer(schema.table(), null, transfer);
    } catch (HaliteException tooLarge) {
      report(oldKey, tooLarge, effects);
    }
  }

  private void report(List<Object> oldKey, RuntimeException cause, TableStore.Effects effects) {
    RowApplier.rethrowIfOfStore(cause);
    if (lossesSent < CopyFaults.MOST) {
      lossesSent++;
      String reason =
          cause instanceof HaliteException known ? known.getMessage() : cause.toString();
      effects.transfer(schema.table(), null, new Transfer.Loss(CopyLedger.lossOf(oldKey, reason)));
    }
  }
}
