package dev.halite.stores.writes;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.SourceRowId;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.plan.rules.TableRules;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.rows.EncodedCells;
import dev.halite.serdes.rows.Provenance;
import dev.halite.serdes.rows.RowHead;
import dev.halite.stores.cells.CellAddress;
import dev.halite.stores.cells.Retention;
import dev.halite.stores.cells.RetentionHistory;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowDraft;
import dev.halite.stores.cells.RowSchema;
import dev.halite.stores.cells.RowView;
import dev.halite.stores.layout.Counts;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.layout.PartitionDefinition;
import dev.halite.stores.layout.StoredRows;
import dev.halite.stores.logged.WriteBuffer;
import dev.halite.stores.partition.TableStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes rows from old to new under one definition, and with them their index entries, their counts,
 * their place in the expiry queue and the change feed.
 */
public final class RowWriter {
  /** An index partition that is further behind its table than this answers no query. */
  private static final Duration LONGEST_INDEX_LAG = Duration.ofHours(1);

  private final WriteContext context;
  private final WriteBuffer buffer;
  private final PartitionDefinition definition;
  private final RowSchema schema;
  private final RetentionHistory history;
  private final RecordSizeCheck limits;
  private final StoredRows rows;
  private final List<IndexEntries> indexes;
  private final @Nullable RuleEnforcer enforcer;

  public RowWriter(
      WriteContext context,
      PartitionDefinition definition,
      TableRules.Provider provider,
      RecordLimits limits) {
    this.limits = new RecordSizeCheck(limits);
    this.context = context;
    this.definition = definition;
    buffer = context.buffer();
    schema = new RowSchema(definition.table());
    history = definition.history();
    rows = new StoredRows(schema.keyCodec(), buffer::get);
    indexes =
        definition.table().storedIndexes().stream()
            .filter(index -> index.isMaintained() && index.code() == null)
            .map(index -> new IndexEntries(index, schema, limits))
            .toList();
    TableRules rules = provider.rulesOf(definition.table());
    // Cells of such a table never expire, so any moment will do.
    enforcer = rules == null ? null : new RuleEnforcer(rules, viewAt(0), context);
  }

  public PartitionDefinition definition() {
    return definition;
  }

  /** The rows as the task sees them, with its uncommitted changes. */
  public StoredRows rows() {
    return rows;
  }

  RowView viewAt(long now) {
    return new RowView(schema, history, now, null);
  }

  /** Null for a plain table. */
  @Nullable RuleEnforcer enforcer() {
    return enforcer;
  }

  /** Runs the code of indexes on the rows that have changed. Due before anything is logged. */
  public void computeEntries(TableStore.Effects effects) {
    if (enforcer != null) {
      enforcer.flush(effects);
    }
  }

  /** Whether the code of an index has put off rows, which {@link #retryDeferred} must finish. */
  public boolean hasDeferredRows() {
    return enforcer != null && enforcer.hasDeferredRows();
  }

  public void retryDeferred(TableStore.Effects effects, Deadline deadline) {
    if (enforcer != null) {
      enforcer.retryDeferred(rows, effects, deadline);
    }
  }

  RecordSizeCheck limits() {
    return limits;
  }

  RowSchema schema() {
    return schema;
  }

  RowDraft draft(Row row, long now) {
    return new RowDraft(row, schema, history, now);
  }

  /** Removes what has expired from a row, and brings it into the current era. */
  public void refresh(Row row, long now, TableStore.Effects effects) {
    RowDraft draft = draft(row, now);
    if (!draft.isUnchanged()) {
      write(prepare(draft, now), now, effects);
    }
  }

  /**
   * Sends the entry of a row as it is stored to an index that may lack it. If the row has expired,
   * so has that entry, and the sweep removes both.
   *
   * @return false if the entry is too large to log, which the table's rejects are then told
   */
  public boolean fill(long indexId, Row row, long now, TableStore.Effects effects) {
    if (enforcer != null) {
      enforcer.fill(indexId, row, effects);
    }
    Retention retention = history.retentionOf(row);
    for (IndexEntries index : indexes) {
      if (index.index().id() == indexId) {
        IndexEntries.Placed entry =
            index.entryOf(row, retention, retention.expiryOf(row, schema), now);
        if (entry != null && !entry.fitsLog(limits.records())) {
          reject(row, index, now, effects);
          return false;
        } else if (entry != null) {
          index.send(entry, buffer, effects);
        }
      }
    }
    return true;
  }

  private void reject(Row row, IndexEntries index, long now, TableStore.Effects effects) {
    String reason =
        String.format(
            "The entry of this row in index %s would take more than %d bytes, so the index was"
                + " disabled. The row is unchanged.",
            index.index().name(), limits.records().entryBytes());
    effects.refused(
        new Mutation.Put(
            row.keyValues(), List.of(), Mutation.Mode.MERGE, new Mutation.Stamp(now, false)),
        new WriteOutcome.Refusal(row.keyValues(), ErrorCode.LIMIT_EXCEEDED, reason));
  }

  /** Works out a change without making any of it, so that it can still be refused. */
  RowChange prepare(RowDraft draft, long now) {
    Row before = draft.before();
    Row after = draft.build();
    int[] families = draft.openedFamilies();
    if (indexes.isEmpty()) {
      return new RowChange(before, after, families, List.of(), false);
    }
    Retention was = history.retentionOf(before);
    long oldExpiry = was.expiryOf(before, schema);
    long newExpiry = history.current().expiryOf(after, schema);
    List<RowChange.EntryChange> entries = new ArrayList<>(2);
    for (IndexEntries index : indexes) {
      if (oldExpiry == newExpiry && !index.readsAny(families)) {
        continue;
      }
      IndexEntries.Placed old = index.entryOf(before, was, oldExpiry, now);
      IndexEntries.Placed next = index.entryOf(after, history.current(), newExpiry, now);
      boolean stays = old != null && next != null && next.isInPlaceOf(old);
      if (old != null && !stays) {
        entries.add(new RowChange.EntryChange(index, old.tombstone(), next == null ? null : old));
      }
      if (next != null && !(stays && Arrays.equals(requireNonNull(old).value(), next.value()))) {
        boolean moves = !stays && mayHaveHadEntries(before, now);
        entries.add(new RowChange.EntryChange(index, next, moves ? next.tombstone() : null));
      }
    }
    boolean endsSoon =
        after.hasValues()
            ? newExpiry < oldExpiry && newExpiry < now + LONGEST_INDEX_LAG.toMillis()
            : after.head().isEmpty();
    return new RowChange(
        before, after, families, entries, before.hasValues() && oldExpiry > now && endsSoon);
  }

  /**
   * A row that comes back has moved too, for an index partition that has yet to apply its removal.
   * Without a tombstone to tell, any new row may be one that a truncate or its TTL_COLUMN has just
   * ended.
   */
  private boolean mayHaveHadEntries(Row row, long now) {
    return !row.head().isEmpty()
        || schema.table().options().tombstoneTtlMillis() < LONGEST_INDEX_LAG.toMillis()
        || context.hasUntracedRemovalSince(now - LONGEST_INDEX_LAG.toMillis());
  }

  void write(RowChange change, long now, TableStore.Effects effects) {
    Row before = change.before();
    Row after = change.after();
    RowHead head = after.head();
    if (head.isEmpty() && before.head().isEmpty()) {
      return;
    }
    for (int family : change.families()) {
      writeFamily(change, family);
    }
    buffer.put(Keyspace.head(after.key()), head.isEmpty() ? null : head.encode());
    context.queue().move(after.key(), before.head().queuedAt(), head.queuedAt());
    context.addRows(Boolean.compare(after.hasValues(), before.hasValues()));
    if (change.untracedRemoval()) {
      context.noteUntracedRemoval(now);
    }
    for (RowChange.EntryChange entry : change.entries()) {
      if (entry.undo() != null) {
        entry.index().sendUndo(entry.undo(), effects);
      }
      entry.index().send(entry.entry(), buffer, effects);
    }
    if (enforcer != null) {
      enforcer.changed(before, after);
    }
    unlinkLostOwners(before, after, effects);
    if (schema.table().options().changeTopic() != null && change.isVisible()) {
      RowView view = viewAt(now);
      effects.changed(
          after.keyValues(), after.hasValues() ? field -> view.readerOf(field).read(after) : null);
    }
  }

  /**
   * Tells the partition that follows a database's row when that row has gone without a delete of
   * its own.
   */
  private static void unlinkLostOwners(Row before, Row after, TableStore.Effects effects) {
    List<Provenance> provenances = before.head().provenances();
    for (int i = 0; i < provenances.size(); i++) {
      Provenance was = provenances.get(i);
      Provenance is = after.head().provenanceOf(was.source());
      if (was.owner() != null
          && is != null
          && !is.afterDelete()
          && !was.owner().equals(is.owner())) {
        effects.forward(
            new SourceMutation.Unlink(was.origin(), SourceRowId.ofRecordKey(was.owner())));
      }
    }
  }

  private void writeFamily(RowChange change, int family) {
    EncodedCells old = change.before().separateFamily(family);
    EncodedCells next = change.after().separateFamily(family);
    byte[] bytes = next == null ? null : next.toArray();
    if (!Arrays.equals(old == null ? null : old.toArray(), bytes)) {
      buffer.put(Keyspace.family(family, change.after().key()), bytes);
    }
    if (family != CellAddress.DECLARED) {
      change.visitChangedCells(
          family,
          (name, hadValue, hasValue) -> {
            if (hadValue != hasValue) {
              byte[] key = Keyspace.qualifier(family, name);
              buffer.put(key, Counts.encode(Counts.decode(buffer.get(key)) + (hasValue ? 1 : -1)));
            }
          });
    }
  }
}
