package dev.halite.stores.rows;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.plan.rules.TableRules;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.layout.PartitionDefinition;
import dev.halite.stores.logged.LoggedRocks;
import dev.halite.stores.maintenance.BackgroundScanner;
import dev.halite.stores.maintenance.ExpirySweeper;
import dev.halite.stores.partition.RecordMark;
import dev.halite.stores.partition.TableStore;
import dev.halite.stores.rocks.TransactionBudget;
import dev.halite.stores.writes.MutationIntake;
import dev.halite.stores.writes.RowWriter;
import dev.halite.stores.writes.WriteContext;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The writing side of a partition, for as long as its task is the active one. */
final class LiveTable {
  /** A partition with costly writes lets the others of its thread go on after this long. */
  private static final long LONGEST_TURN_MILLIS = 1000;

  private final WriteContext workspace;
  private final TransactionBudget.Account account;
  private final RecordLimits limits;
  private final TableRules.Provider rules;
  private final MutationIntake intake;
  private final ExpirySweeper sweeper;
  private final BackgroundScanner walker;

  /** Null until a definition has been adopted. */
  private @Nullable RowWriter writer;

  LiveTable(
      LoggedRocks store,
      TransactionBudget.Account account,
      RecordLimits limits,
      TableRules.Provider rules) {
    this.rules = rules;
    this.limits = limits;
    this.account = account;
    workspace = new WriteContext(store);
    intake = new MutationIntake(workspace);
    sweeper = new ExpirySweeper(workspace);
    walker = new BackgroundScanner(workspace);
    byte[] definition = store.get(Keyspace.definition());
    writer =
        definition == null
            ? null
            : new RowWriter(workspace, PartitionDefinition.decode(definition), rules, limits);
  }

  void adopt(Table table) {
    if (writer == null) {
      workBy(PartitionDefinition.of(table));
      return;
    }
    PartitionDefinition old = writer.definition();
    if (table.version() >= old.table().version() && !table.equals(old.table())) {
      PartitionDefinition next = old.then(table);
      workBy(next);
      walker.plan(old, next);
    }
  }

  boolean rewindFor(long mutationOffset, RecordMark mark, long resumedAt) {
    return workspace.rewindFor(mutationOffset, mark, resumedAt);
  }

  void apply(long mutationOffset, MutationBatch batch, TableStore.Effects effects) {
    if (writer == null) {
      throw new IllegalStateException("A partition takes mutations only once it has a definition.");
    }
    long now = account.begin();
    intake.take(mutationOffset, batch, writer, now, effects, roomFrom(now));
    writer.computeEntries(effects);
    account.charge(workspace.buffer().bytes());
  }

  /** Goes on with pending batches, then does upkeep. Returns whether more is waiting. */
  boolean maintain(TableStore.Effects effects, Deadline deadline) {
    if (writer == null) {
      return false;
    }
    long now = account.begin();
    intake.resume(writer, now, effects, roomFrom(now));
    boolean more =
        isSpent() || keepUp(now, effects, Deadline.after(deadline.remaining(), this::isSpent));
    account.charge(workspace.buffer().bytes());
    return more || hasDeferredRows();
  }

  /** Sweeps and walks by turns, so that neither starves the other. */
  private boolean keepUp(long now, TableStore.Effects effects, Deadline deadline) {
    boolean more = true;
    while (more) {
      RowWriter current = requireNonNull(writer);
      if (walker.hasWork()) {
        walker.step(current, now, effects, deadline);
      }
      more = sweeper.step(current, now, effects, deadline) || walker.hasWork();
      current.computeEntries(effects);
      PartitionDefinition definition = current.definition();
      if (!definition.eras().isSettled() && !walker.isSettling()) {
        workBy(new PartitionDefinition(definition.table(), definition.eras().withoutPast()));
      }
      if (deadline.hasPassed()) {
        break;
      }
    }
    requireNonNull(writer).retryDeferred(effects, deadline);
    return more;
  }

  private BooleanSupplier roomFrom(long start) {
    return () ->
        account.charge(workspace.buffer().bytes()) - start < LONGEST_TURN_MILLIS
            && !account.isSpent();
  }

  private boolean isSpent() {
    account.charge(workspace.buffer().bytes());
    return account.isSpent();
  }

  boolean hasDeferredRows() {
    return !workspace.pending().isEmpty() || (writer != null && writer.hasDeferredRows());
  }

  void drainLog(BiConsumer<byte[], byte @Nullable []> log) {
    workspace.drainLog(log);
  }

  void commit(long offset) {
    workspace.buffer().commit(offset);
    account.release(workspace.buffer().bytes());
  }

  private void workBy(PartitionDefinition definition) {
    // A walk that forgets an index has to find its tallies.
    workspace.tallies().flush();
    writer = new RowWriter(workspace, definition, rules, limits);
    workspace.buffer().put(Keyspace.definition(), definition.encode());
  }
}
