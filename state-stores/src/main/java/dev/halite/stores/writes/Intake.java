package dev.halite.stores.writes;

import dev.halite.config.errors.ErrorCode;
import dev.halite.query.mutations.Mutation;
import dev.halite.query.mutations.MutationBatch;
import dev.halite.query.mutations.WriteOutcome;
import dev.halite.stores.layout.RequestRecord;
import dev.halite.stores.logged.WriteBuffer;
import dev.halite.stores.partition.TableStore;
import java.util.ArrayList;
import java.util.List;

/** Applies each record of the mutation topic, and each batch of a request, at most once. */
public final class Intake {
  /** An outcome is one record of the log. The table's rejects have the other refusals. */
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

  private final Workspace workspace;

  public Intake(Workspace workspace) {
    this.workspace = workspace;
  }

  public void apply(
      long offset, MutationBatch batch, RowWriter writer, long now, TableStore.Effects effects) {
    if (!workspace.advanceTo(offset)) {
      return;
    }
    WriteBuffer buffer = workspace.buffer();
    MutationBatch.Request request = batch.request();
    if (request == null) {
      new BatchApplier(writer, workspace, now, effects, effects::refused).apply(batch.mutations());
      return;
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
      return;
    }
    if (!earlier.lacks(request.sequence())) {
      return;
    }
    Refusals refusals = new Refusals(earlier.outcome().refusals(), effects);
    long affected =
        new BatchApplier(writer, workspace, now, effects, refusals::add).apply(batch.mutations());
    WriteOutcome outcome = new WriteOutcome(earlier.outcome().affected() + affected, refusals.kept);
    buffer.put(
        RequestRecord.keyOf(request.id(), now), earlier.after(request, outcome, now).encode());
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
      // A writer that waits only for Kafka never asks for the outcome. An insert always asks, and a
      // key that is taken is an ordinary answer to it.
      if (!(mutation instanceof Mutation.Put put
          && put.mode() == Mutation.Mode.INSERT
          && refusal.code() == ErrorCode.ALREADY_EXISTS)) {
        effects.refused(mutation, refusal);
      }
    }
  }
}
