package dev.halite.stores.writes;

import static java.util.Objects.requireNonNull;

import dev.halite.query.mutations.Mutation;
import dev.halite.query.mutations.SourceMutation;
import dev.halite.query.mutations.WriteOutcome;
import dev.halite.stores.cells.Row;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.logged.WriteBuffer;
import dev.halite.stores.partition.TableStore;
import dev.halite.stores.sources.RefusedException;
import dev.halite.stores.sources.SourceApplier;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Applies one batch's mutations in order. One that fails for a row is refused for that row only.
 */
final class BatchApplier {
  private final RowWriter writer;
  private final WriteBuffer buffer;
  private final RowApplier rows;
  private final SourceApplier sources;
  private final BiConsumer<Mutation, WriteOutcome.Refusal> refusals;

  /** A mutation and one of its rows, if it names any. */
  private record Target(Mutation mutation, List<Object> key, byte @Nullable [] rowKey) {}

  BatchApplier(
      RowWriter writer,
      Workspace workspace,
      long now,
      TableStore.Effects effects,
      BiConsumer<Mutation, WriteOutcome.Refusal> refusals) {
    this.writer = writer;
    this.buffer = workspace.buffer();
    this.rows = new RowApplier(writer, now, effects);
    this.sources = new SourceApplier(workspace.sources(), rows);
    this.refusals = refusals;
  }

  /** Returns the number of rows affected. */
  long apply(List<Mutation> mutations) {
    List<Target> targets = new ArrayList<>(mutations.size());
    List<byte[]> headKeys = new ArrayList<>(mutations.size());
    for (Mutation mutation : withInsertsApart(mutations)) {
      List<List<Object>> keys = keysOf(mutation);
      if (keys.isEmpty() && mutation instanceof SourceMutation) {
        targets.add(new Target(mutation, List.of(), null));
      }
      for (List<Object> key : keys) {
        try {
          byte[] rowKey = writer.schema().keyCodec().encode(key);
          targets.add(new Target(mutation, key, rowKey));
          headKeys.add(Keyspace.head(rowKey));
        } catch (RuntimeException e) {
          refuse(mutation, key, rows.refusalFor(e));
        }
      }
    }
    Iterator<byte[]> heads = headKeys.iterator();
    Iterator<byte @Nullable []> committed = buffer.prefetch(headKeys).iterator();
    for (Target target : targets) {
      byte[] rowKey = target.rowKey();
      Row row =
          rowKey == null
              ? null
              : writer
                  .rows()
                  .of(() -> rowKey, target.key(), buffer.getOver(heads.next(), committed.next()));
      if (target.mutation() instanceof SourceMutation ofSource) {
        sources.apply(ofSource, row);
      } else {
        apply(target, requireNonNull(row));
      }
    }
    return rows.affected();
  }

  /** Gives each row of an insert a mutation of its own, since two of them may have one key. */
  private static List<Mutation> withInsertsApart(List<Mutation> mutations) {
    List<Mutation> apart = new ArrayList<>(mutations.size());
    for (Mutation mutation : mutations) {
      if (mutation instanceof Mutation.InsertOrUpdate insert) {
        for (Mutation.Put row : insert.rows()) {
          apart.add(new Mutation.InsertOrUpdate(List.of(row), insert.onConflict()));
        }
      } else {
        apart.add(mutation);
      }
    }
    return apart;
  }

  private void apply(Target target, Row row) {
    try {
      Row after = rows.apply(row, target.mutation(), null);
      if (after != null && target.mutation() instanceof Mutation.Restore) {
        sources.restored(after);
      }
    } catch (RefusedException refused) {
      refuse(target.mutation(), target.key(), refused);
    }
  }

  private void refuse(Mutation mutation, List<Object> key, RefusedException refused) {
    refusals.accept(mutation, new WriteOutcome.Refusal(key, refused.code(), refused.reason()));
  }

  private static List<List<Object>> keysOf(Mutation mutation) {
    if (mutation instanceof SourceMutation.RowWrite write) {
      return List.of(write.write().key());
    } else if (mutation instanceof SourceMutation.ChangeEvent event
        && event.identity().isTableKey()) {
      return List.of(event.write().key());
    } else if (mutation instanceof SourceMutation) {
      return List.of();
    } else if (mutation instanceof Mutation.Put put) {
      return List.of(put.key());
    } else if (mutation instanceof Mutation.InsertOrUpdate insert) {
      return List.of(insert.rows().get(0).key());
    } else if (mutation instanceof Mutation.Restore restore) {
      return List.of(restore.key());
    }
    return mutation instanceof Mutation.Update update
        ? update.keys()
        : ((Mutation.Delete) mutation).keys();
  }
}
