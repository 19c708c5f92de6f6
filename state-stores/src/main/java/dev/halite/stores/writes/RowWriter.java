package dev.halite.stores.writes;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.rules.TableRules;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.rows.EncodedCells;
import dev.halite.serdes.rows.RowHead;
import dev.halite.stores.cells.CellAddress;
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
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes changes of rows under one table definition. It stores the row, its counts and its entry in
 * the expiry queue itself, and leaves all else that is derived to the {@link IndexMaintainer}s.
 */
public final class RowWriter {
  private final WriteContext context;
  private final WriteBuffer buffer;
  private final PartitionDefinition definition;
  private final RowSchema schema;
  private final RetentionHistory history;
  private final RecordSizeCheck limits;
  private final StoredRows rows;
  private final IndexMaintainer[] maintainers;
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
    TableRules rules = provider.rulesOf(definition.table());
    // Cells of a table with rules never expire, so the view's time does not matter.
    enforcer = rules == null ? null : new RuleEnforcer(rules, viewAt(0), context.tallies());
    maintainers = IndexMaintainers.of(schema, history, context, this.limits, enforcer);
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

  /** Null for a table without {@link TableRules}. */
  @Nullable RuleEnforcer enforcer() {
    return enforcer;
  }

  /** Outputs the work that maintainers hold in memory. Call it before anything is logged. */
  public void flush(TableStore.Effects effects) {
    for (IndexMaintainer maintainer : maintainers) {
      maintainer.flush(effects);
    }
  }

  /** Whether a maintainer has deferred rows, which {@link #retryDeferred} must finish. */
  public boolean hasDeferredRows() {
    for (IndexMaintainer maintainer : maintainers) {
      if (maintainer.hasDeferredRows()) {
        return true;
      }
    }
    return false;
  }

  public void retryDeferred(TableStore.Effects effects, Deadline deadline) {
    for (IndexMaintainer maintainer : maintainers) {
      maintainer.retryDeferred(rows, effects, deadline);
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

  /** Adds a stored row to an index that may lack it. Returns false if the backfill must give up. */
  @CanIgnoreReturnValue
  public boolean backfill(long indexId, Row row, long now, TableStore.Effects effects) {
    for (IndexMaintainer maintainer : maintainers) {
      if (maintainer.maintains(indexId)) {
        return maintainer.backfill(row, now, effects);
      }
    }
    return true;
  }

  /** Computes a change without applying it. Only the last change prepared can be written. */
  RowChange prepare(RowDraft draft, long now) {
    Row after = draft.build();
    RowChange change = new RowChange(draft.before(), after, draft.openedFamilies());
    for (IndexMaintainer maintainer : maintainers) {
      maintainer.prepare(change, now);
    }
    return change;
  }

  /** Throws if the prepared change exceeds a limit, or if a maintainer refuses it. */
  void check(RowChange change, boolean isDelete) {
    limits.check(change, schema.table(), isDelete);
    for (IndexMaintainer maintainer : maintainers) {
      maintainer.check(change, isDelete);
    }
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
    for (IndexMaintainer maintainer : maintainers) {
      maintainer.apply(change, now, effects);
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
