package dev.halite.stores.rows;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.plan.mutations.Transfer;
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
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The write path of a partition. It exists only while the partition's task is active. */
final class ActivePartition {
  /** After this long, a partition with costly writes yields to the others on its thread. */
  private static final long TIME_SLICE_MILLIS = 1000;

  private static final Duration LONGEST_COPY_STEP = Duration.ofMillis(250);

  private final WriteContext context;
  private final TransactionBudget.Account account;
  private final RecordLimits limits;
  private final TableRules.Provider rules;
  private final MutationIntake intake;
  private final ExpirySweeper sweeper;
  private final BackgroundScanner scanner;

  /** Null until a definition has been adopted. */
  private @Nullable RowWriter writer;

  ActivePartition(
      LoggedRocks store,
      TransactionBudget.Account account,
      RecordLimits limits,
      TableRules.Provider rules) {
    this.rules = rules;
    this.limits = limits;
    this.account = account;
    context = new WriteContext(store);
    intake = new MutationIntake(context);
    sweeper = new ExpirySweeper(context);
    scanner = new BackgroundScanner(context);
    byte[] definition = store.get(Keyspace.definition());
    writer =
        definition == null
            ? null
            : new RowWriter(context, PartitionDefinition.decode(definition), rules, limits);
  }

  void adopt(Table table) {
    if (writer == null) {
      useDefinition(PartitionDefinition.of(table));
      return;
    }
    PartitionDefinition old = writer.definition();
    if (table.version() >= old.table().version() && !table.equals(old.table())) {
      PartitionDefinition next = old.then(table);
      useDefinition(next);
      scanner.plan(old, next);
    }
  }

  boolean rewindFor(long mutationOffset, RecordMark mark, long resumedAt) {
    return context.rewindFor(mutationOffset, mark, resumedAt);
  }

  void apply(long mutationOffset, MutationBatch batch, TableStore.Effects effects) {
    if (writer == null) {
      throw new IllegalStateException("A partition takes mutations only once it has a definition.");
    }
    long now = account.begin();
    if (batch.mutations().size() == 1 && batch.mutations().get(0) instanceof Transfer.Step step) {
      // A step is never queued: its sender repeats it.
      intake.take(
          mutationOffset,
          new MutationBatch(batch.tableVersion(), null, List.of()),
          writer,
          now,
          effects,
          roomFrom(now));
      copy(step, writer, now, effects);
    } else {
      intake.take(mutationOffset, batch, writer, now, effects, roomFrom(now));
    }
    writer.flush(effects);
    account.charge(context.buffer().bytes());
  }

  /** Scans on or, once the sources have stopped, sends the shadow their truncates. */
  private void copy(Transfer.Step step, RowWriter current, long now, TableStore.Effects effects) {
    Table table = current.definition().table();
    if (table.isChanging(LayoutChange.Phase.DRAINING::equals)) {
      context
          .sources()
          .truncates()
          .values()
          .forEach(origin -> effects.transfer(table, null, new Transfer.TruncateFloor(origin)));
    } else if (!table.isSealed()) {
      scanner.step(step, current, now, effects, Deadline.after(LONGEST_COPY_STEP));
    }
  }

  /** Resumes pending batches, then does maintenance. Returns whether more work is waiting. */
  boolean maintain(TableStore.Effects effects, Deadline deadline) {
    if (writer == null) {
      return false;
    }
    long now = account.begin();
    intake.resume(writer, now, effects, roomFrom(now));
    Table table = writer.definition().table();
    if (table.isRetired()) {
      context
          .sources()
          .takeRefusalCounts()
          .forEach(counts -> effects.transfer(table, null, counts));
    }
    boolean more =
        !table.isSealed()
            && !table.isRetired()
            && (isSpent()
                || runMaintenance(
                    now, effects, Deadline.after(deadline.remaining(), this::isSpent)));
    account.charge(context.buffer().bytes());
    return more || hasDeferredRows();
  }

  /** Alternates between background scans and the expiry sweep, so that neither starves. */
  private boolean runMaintenance(long now, TableStore.Effects effects, Deadline deadline) {
    boolean more = true;
    while (more) {
      RowWriter current = requireNonNull(writer);
      if (scanner.hasWork()) {
        scanner.step(current, now, effects, deadline);
      }
      more = sweeper.step(current, now, effects, deadline) || scanner.hasWork();
      current.flush(effects);
      PartitionDefinition definition = current.definition();
      if (!definition.history().isSettled() && !scanner.isSettling()) {
        useDefinition(
            new PartitionDefinition(definition.table(), definition.history().withoutPast()));
      }
      if (deadline.hasPassed()) {
        break;
      }
    }
    requireNonNull(writer).retryDeferred(effects, deadline);
    return more;
  }

  /** A sealed table has no room, so that its rows stay as they are and its batches queue. */
  private BooleanSupplier roomFrom(long start) {
    if (requireNonNull(writer).definition().table().isSealed()) {
      return () -> false;
    }
    return () ->
        account.charge(context.buffer().bytes()) - start < TIME_SLICE_MILLIS && !account.isSpent();
  }

  private boolean isSpent() {
    account.charge(context.buffer().bytes());
    return account.isSpent();
  }

  boolean hasDeferredRows() {
    return !context.pending().isEmpty() || (writer != null && writer.hasDeferredRows());
  }

  void drainLog(BiConsumer<byte[], byte @Nullable []> log) {
    context.drainLog(log);
  }

  void commit(long offset) {
    context.buffer().commit(offset);
    account.release(context.buffer().bytes());
  }

  private void useDefinition(PartitionDefinition definition) {
    // The FORGET scan of a dropped index must find that index's tallies in the buffer.
    context.tallies().flush();
    writer = new RowWriter(context, definition, rules, limits);
    context.buffer().put(Keyspace.definition(), definition.encode());
  }
}
