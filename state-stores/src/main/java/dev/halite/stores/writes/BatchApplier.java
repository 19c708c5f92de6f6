package dev.halite.stores.writes;

import static java.util.Objects.requireNonNull;

import dev.halite.config.limits.Budget;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.Transfer;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.stores.cells.Row;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.logged.WriteBuffer;
import dev.halite.stores.partition.TableStore;
import dev.halite.stores.sources.RefusedException;
import dev.halite.stores.sources.SourceApplier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Applies one batch's mutations in order. A mutation that fails for a row is refused for that row
 * only.
 */
final class BatchApplier {
  /**
   * The budget of steps that all rows of one insert share. Other statements evaluate their rows
   * within the request's time limit first, or have only one row.
   */
  private static final long INSERT_STEPS = 5 * Budget.RECORD_STEPS;

  private final RowWriter writer;
  private final WriteBuffer buffer;
  private final RowApplier rows;
  private final SourceApplier sources;
  private final TransferReceiver transfers;

  /** Set in a retired table, which applies nothing itself. */
  private final @Nullable Redirector redirector;

  private final BiConsumer<Mutation, WriteOutcome.Refusal> refusals;

  /**
   * A mutation and one of its rows, if it names any.
   *
   * @param steps the work that its expressions may take on that row
   */
  private record Target(Mutation mutation, List<Object> key, long steps) {
    boolean namesRow() {
      return !(key.isEmpty()
          && (mutation instanceof SourceMutation || mutation instanceof Transfer));
    }
  }

  BatchApplier(
      RowWriter writer,
      WriteContext context,
      long now,
      TableStore.Effects effects,
      @Nullable String requestId,
      BiConsumer<Mutation, WriteOutcome.Refusal> refusals) {
    this.writer = writer;
    this.buffer = context.buffer();
    this.rows = new RowApplier(writer, now, effects);
    this.sources = new SourceApplier(context.sources(), rows);
    this.transfers = new TransferReceiver(writer, context, rows, sources);
    this.redirector =
        rows.table().isRetired() ? new Redirector(writer, rows, requestId, refusals) : null;
    this.refusals = refusals;
  }

  long affected() {
    return rows.affected();
  }

  /**
   * Applies the rows after the first {@code done}, while the transaction has room.
   *
   * @return how many rows are then done, or empty if all are
   */
  OptionalInt apply(List<Mutation> mutations, int done, BooleanSupplier hasRoom) {
    OptionalInt stop = applyRows(mutations, done, hasRoom);
    if (redirector != null) {
      redirector.flush();
    }
    return stop;
  }

  private OptionalInt applyRows(List<Mutation> mutations, int done, BooleanSupplier hasRoom) {
    List<Target> all = targetsOf(mutations);
    List<Target> targets = all.subList(done, all.size());
    List<byte @Nullable []> rowKeys = new ArrayList<>(targets.size());
    List<byte[]> headKeys = new ArrayList<>(targets.size());
    Map<Integer, RefusedException> badKeys = new HashMap<>();
    for (Target target : targets) {
      byte[] rowKey = null;
      try {
        if (target.namesRow()) {
          rowKey = writer.schema().keyCodec().encode(target.key());
          headKeys.add(Keyspace.head(rowKey));
        }
      } catch (RuntimeException e) {
        badKeys.put(rowKeys.size(), rows.refusalFor(e));
      }
      rowKeys.add(rowKey);
    }
    Iterator<byte[]> heads = headKeys.iterator();
    Iterator<byte @Nullable []> committed =
        buffer.prefetch(headKeys, writer.schema().table().isKeyless());
    for (int next = 0; next < targets.size(); next++) {
      if (!hasRoom.getAsBoolean()) {
        return OptionalInt.of(done + next);
      }
      Target target = targets.get(next);
      byte[] rowKey = rowKeys.get(next);
      Row row =
          rowKey == null
              ? null
              : writer
                  .rows()
                  .of(() -> rowKey, target.key(), buffer.getOver(heads.next(), committed.next()));
      if (row == null && target.namesRow()) {
        refuse(target.mutation(), target.key(), requireNonNull(badKeys.get(next)));
      } else if (redirector != null) {
        redirector.add(target.mutation(), row);
      } else if (target.mutation() instanceof Transfer transfer) {
        transfers.apply(transfer, row);
      } else if (target.mutation() instanceof SourceMutation ofSource) {
        sources.apply(ofSource, row);
      } else {
        apply(target, requireNonNull(row));
      }
    }
    return OptionalInt.empty();
  }

  /** Gives each row of an insert its own mutation, since two rows may have the same key. */
  private static List<Target> targetsOf(List<Mutation> mutations) {
    List<Target> targets = new ArrayList<>(mutations.size());
    for (Mutation mutation : mutations) {
      if (mutation instanceof Mutation.InsertOrUpdate insert) {
        long steps = Math.min(Budget.RECORD_STEPS, INSERT_STEPS / insert.rows().size());
        for (Mutation.Put row : insert.rows()) {
          targets.add(
              new Target(
                  new Mutation.InsertOrUpdate(List.of(row), insert.onConflict()),
                  row.key(),
                  steps));
        }
      } else {
        for (List<Object> key : keysOf(mutation)) {
          targets.add(new Target(mutation, key, Budget.RECORD_STEPS));
        }
      }
    }
    return targets;
  }

  private void apply(Target target, Row row) {
    try {
      Row after = rows.apply(row, target.mutation(), null, target.steps());
      if (after != null && target.mutation() instanceof Mutation.Restore) {
        sources.restored(after);
      }
    } catch (RefusedException refused) {
      refuse(target.mutation(), target.key(), refused);
    }
  }

  private void refuse(Mutation mutation, List<Object> key, RefusedException refused) {
    if (mutation instanceof Transfer) {
      transfers.lose(key, refused.reason());
    } else {
      refusals.accept(mutation, new WriteOutcome.Refusal(key, refused.code(), refused.reason()));
    }
  }

  /** A mutation that names no row has one empty key. */
  private static List<List<Object>> keysOf(Mutation mutation) {
    if (mutation instanceof SourceMutation.RowWrite write) {
      return List.of(write.write().key());
    } else if (mutation instanceof SourceMutation.ChangeEvent event
        && event.identity().isTableKey()) {
      return List.of(event.write().key());
    } else if (mutation instanceof Transfer.CopiedRow copy) {
      return List.of(copy.key());
    } else if (mutation instanceof SourceMutation || mutation instanceof Transfer) {
      return List.of(List.of());
    } else if (mutation instanceof Mutation.Put put) {
      return List.of(put.key());
    } else if (mutation instanceof Mutation.Restore restore) {
      return List.of(restore.key());
    }
    return mutation instanceof Mutation.Update update
        ? update.keys()
        : ((Mutation.Delete) mutation).keys();
  }
}
