package dev.halite.stores.writes;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Budget;
import dev.halite.plan.mutations.Mutation;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.rows.Provenance;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowDraft;
import dev.halite.stores.cells.RowView;
import dev.halite.stores.partition.CorruptStoreException;
import dev.halite.stores.partition.TableStore;
import dev.halite.stores.sources.PartitionRows;
import dev.halite.stores.sources.RefusedException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies single mutations to single rows at one moment, each whole or not at all. */
public final class RowApplier implements PartitionRows {
  private static final Logger LOG = LoggerFactory.getLogger(RowApplier.class);

  private final RowWriter writer;
  private final long now;
  private final RowView view;
  private final TableStore.Effects effects;
  private @Nullable RowEditor editor;
  private long affected;

  public RowApplier(RowWriter writer, long now, TableStore.Effects effects) {
    this.writer = writer;
    this.now = now;
    this.view = writer.viewAt(now);
    this.effects = effects;
  }

  long affected() {
    return affected;
  }

  @Override
  public Table table() {
    return writer.schema().table();
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public RecordLimits limits() {
    return writer.limits().records();
  }

  @Override
  public RowView view() {
    return view;
  }

  @Override
  public TableStore.Effects effects() {
    return effects;
  }

  @Override
  public Row read(List<Object> key) {
    return writer.rows().read(writer.schema().keyCodec().encode(key));
  }

  @Override
  public @Nullable Row apply(Row row, Mutation mutation, @Nullable Provenance provenance) {
    return apply(row, mutation, provenance, Budget.RECORD_STEPS);
  }

  /** The same, with a limit on the steps that the mutation's expressions may take. */
  @Nullable Row apply(Row row, Mutation mutation, @Nullable Provenance provenance, long steps) {
    RowChange change;
    try {
      if (editor == null || !editor.reuseFor(mutation)) {
        // The partition that follows a database's row compares its versions, so they are not
        // compared again under each key that the row takes.
        boolean versioned = provenance == null || provenance.owner() == null;
        editor = new RowEditor(mutation, view, writer.enforcer(), now, versioned);
      }
      RowDraft draft = writer.draft(row, now);
      RowEditor.Verdict verdict = editor.edit(draft, steps);
      if (verdict == RowEditor.Verdict.IGNORED) {
        return null;
      } else if (provenance != null) {
        draft.mark(provenance);
      }
      change = writer.prepare(draft, now);
      writer.check(change, mutation instanceof Mutation.Delete);
      affected += verdict == RowEditor.Verdict.AFFECTED ? 1 : 0;
    } catch (RuntimeException e) {
      throw refusalFor(e);
    }
    writer.write(change, now, effects);
    return change.after();
  }

  @Override
  public Row mark(Row row, Provenance provenance, boolean wipe) {
    RowDraft draft = writer.draft(row, now);
    if (wipe) {
      draft.wipe();
    }
    draft.mark(provenance);
    RowChange change = writer.prepare(draft, now);
    writer.write(change, now, effects);
    return change.after();
  }

  /**
   * Turns an exception into a refusal. A failure of the store is rethrown instead, since the
   * mutation is valid and will be applied again.
   */
  RefusedException refusalFor(RuntimeException cause) {
    rethrowIfOfStore(cause);
    if (cause instanceof HaliteException known) {
      return new RefusedException(known);
    }
    LOG.error("A write to table {} could not be applied", table().name(), cause);
    return new RefusedException(
        ErrorCode.INTERNAL.error(
            "A write to table %s could not be applied, and its row is unchanged: %s",
            table().name(), cause));
  }

  static void rethrowIfOfStore(RuntimeException cause) {
    if (cause instanceof CorruptStoreException
        || cause instanceof UncheckedIOException
        || (cause instanceof HaliteException known
            && (known.code() == ErrorCode.UNAVAILABLE || known.code() == ErrorCode.INTERNAL))) {
      throw cause;
    }
  }
}
