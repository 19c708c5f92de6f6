package dev.halite.stores.sources;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.sources.Source;
import dev.halite.config.values.Durations;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import org.jspecify.annotations.Nullable;

/** Sends the records that a partition cannot apply to a wait queue or to the rejects. */
record RefusedRecords(SourceState state, PartitionRows rows) {
  /**
   * Puts a record into the rejects. Unless the record is a replay, this also pauses a source that
   * is set to pause on errors.
   */
  void refuse(Origin origin, ArrivalOrder arrival, Mutation.Write write, String reason) {
    boolean held =
        arrival != ArrivalOrder.REPLAYED
            && rows.table()
                .findSourceByLineage(origin.source())
                .filter(Source::pausesOnError)
                .isPresent();
    reject(origin, write, reason, held);
  }

  void reject(Origin origin, Mutation.Write write, String reason, boolean held) {
    state.countRefusal(origin, rows.effects().reject(origin, write, reason, held), held);
  }

  /** Queues a record. Throws {@link RefusedException} if it is a replay or the queue is full. */
  void hold(
      WaitingRecords.WaitQueue queue,
      @Nullable String name,
      SourceMutation record,
      ArrivalOrder arrival,
      String reason) {
    WaitingRecords waiting = state.waiting();
    boolean isQueued = name != null && waiting.find(queue, name) != null;
    if (!isQueued && (arrival == ArrivalOrder.REPLAYED || !waiting.hasRoomIn(queue))) {
      throw new RefusedException(ErrorCode.INVALID_VALUE.error("%s", reason));
    }
    waiting.put(queue, name, record, reason);
  }

  /**
   * Throws {@link RefusedException} for a replayed put that is older than TOMBSTONE_TTL, since the
   * data that the table lacks may have been deleted, and the tombstone may have expired.
   */
  void requireDeletesRemembered(Origin origin, String lack) {
    long life = rows.table().options().tombstoneTtlMillis();
    if (origin.time() <= rows.now() - life) {
      throw new RefusedException(
          ErrorCode.INVALID_VALUE.error(
              "The record is older than the TOMBSTONE_TTL of table %s, %s, and %s, which may have"
                  + " been deleted since. If it should be there, send the record again.",
              rows.table().name(), Durations.format(life), lack));
    }
  }
}
