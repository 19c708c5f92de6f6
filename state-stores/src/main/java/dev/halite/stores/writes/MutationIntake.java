package dev.halite.stores.writes;

import dev.halite.config.errors.ErrorCode;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.stores.layout.RequestRecord;
import dev.halite.stores.logged.WriteBuffer;
import dev.halite.stores.partition.TableStore;
import dev.halite.stores.writes.PendingBatches.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;

/**
 * Applies each record of the mutation topic, and each batch of a request, at most once and in
 * order. Batches that do not fit the transaction wait in {@link PendingBatches}.
 */
public final class MutationIntake {
  /** An outcome must fit one log record. Further refusals are only in the table's rejects. */
  private static final int MOST_REFUSAL_CHARACTERS = 256 * 1024;

  private static final WriteOutcome CUT_OFF =
      new WriteOutcome(
          0,
          List.of(
              new WriteOutcome.Refusal(
                  List.of(),
                  ErrorCode.ALREADY_EXISTS,
                  "An earlier attempt with this requestId was cut off part way, and a new scan"
                      + " cannot tell which rows it changed. Check the rows, and change the rest"
                      + " under a new requestId.")));

  private final WriteContext context;

  public MutationIntake(WriteContext context) {
    this.context = context;
  }

  /**
   * Applies or queues a batch, unless its offset is old. {@code hasRoom} is asked before each row.
   */
  public void take(
      long offset,
      MutationBatch batch,
      RowWriter writer,
      long now,
      TableStore.Effects effects,
      BooleanSupplier hasRoom) {
    if (context.advanceTo(offset)) {
      resume(writer, now, effects, hasRoom);
      Entry whole = new Entry(offset, batch, 0);
      PendingBatches pending = context.pending();
      OptionalInt stop =
          pending.isEmpty() ? apply(whole, writer, now, effects, hasRoom) : OptionalInt.of(0);
      stop.ifPresent(done -> pending.add(new Entry(offset, batch, done)));
    }
  }

  /** Applies pending batches while the transaction has room. */
  public void resume(
      RowWriter writer, long now, TableStore.Effects effects, BooleanSupplier hasRoom) {
    PendingBatches pending = context.pending();
    while (!pending.isEmpty() && hasRoom.getAsBoolean()) {
      Entry first = pending.first();
      OptionalInt stop = apply(first, writer, now, effects, hasRoom);
      // Computed indexes process one batch at a time.
      writer.flush(effects);
      if (stop.isPresent()) {
        pending.advance(stop.getAsInt());
        return;
      }
      pending.remove(first);
    }
  }

  /** Returns as {@link BatchApplier#apply} does. */
  private OptionalInt apply(
      Entry entry,
      RowWriter writer,
      long now,
      TableStore.Effects effects,
      BooleanSupplier hasRoom) {
    effects.readingFrom(entry.offset());
    WriteBuffer buffer = context.buffer();
    List<Mutation> mutations = entry.batch().mutations();
    MutationBatch.Request request = entry.batch().request();
    if (request == null) {
      return new BatchApplier(writer, context, now, effects, null, effects::refused)
          .apply(mutations, entry.done(), hasRoom);
    }
    RequestRecord earlier =
        RequestRecord.find(buffer::get, request.id(), now)
            .orElse(
                new RequestRecord(now, request.scan(), 0, List.of(), false, WriteOutcome.NOTHING));
    if (!earlier.isComplete() && earlier.scan() != request.scan()) {
      buffer.put(
          RequestRecord.keyOf(request.id(), now),
          new RequestRecord(
                  now,
                  earlier.scan(),
                  earlier.nextSequence(),
                  List.of(),
                  true,
                  earlier.outcome().plus(CUT_OFF))
              .encode());
      return OptionalInt.empty();
    }
    if (!earlier.lacks(request.sequence())) {
      return OptionalInt.empty();
    }
    Refusals refusals = new Refusals(earlier.outcome().refusals(), effects);
    BatchApplier applier =
        new BatchApplier(writer, context, now, effects, request.id(), refusals::add);
    OptionalInt stop = applier.apply(mutations, entry.done(), hasRoom);
    WriteOutcome outcome =
        new WriteOutcome(earlier.outcome().affected() + applier.affected(), refusals.kept);
    RequestRecord next =
        stop.isEmpty() && !request.isRedirected()
            ? earlier.after(request, outcome, now)
            : earlier.with(outcome, now);
    buffer.put(RequestRecord.keyOf(request.id(), now), next.encode());
    return stop;
  }

  /** A request's refusals. The first is always kept, so that a failure never reads as a success. */
  private static final class Refusals {
    private final List<WriteOutcome.Refusal> kept;
    private final TableStore.Effects effects;
    private long characters;

    Refusals(List<WriteOutcome.Refusal> earlier, TableStore.Effects effects) {
      this.kept = new ArrayList<>(earlier);
      this.effects = effects;
      characters = earlier.stream().mapToLong(refusal -> refusal.toString().length()).sum();
    }

    void add(Mutation mutation, WriteOutcome.Refusal refusal) {
      int length = refusal.toString().length();
      if (characters + length <= MOST_REFUSAL_CHARACTERS) {
        kept.add(refusal);
        characters += length;
      } else if (kept.isEmpty()) {
        kept.add(new WriteOutcome.Refusal(List.of(), refusal.code(), refusal.message()));
      }
      // A writer that waits only for Kafka never reads the outcome, so refusals go to the rejects.
      // An INSERT always reads it, and a duplicate key is an ordinary result.
      if (!(mutation instanceof Mutation.Put put
          && put.mode() == Mutation.Mode.INSERT
          && refusal.code() == ErrorCode.ALREADY_EXISTS)) {
        effects.refused(mutation, refusal);
      }
    }
  }
}
