package dev.halite.stores.sources;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.sources.Source;
import dev.halite.config.values.Durations;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import org.jspecify.annotations.Nullable;

/** Sets aside the records that a partition cannot apply: for a while, or in the rejects. */
record RefusedRecords(SourceState state, PartitionRows rows) {
  /**
   * Puts a record into the rejects. Unless it came from there, that also pauses a source which
   * pauses at errors.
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

  /** Has a record wait in a line, or throws {@link RefusedException} if it may not. */
  void hold(
      WaitingRecords.Line line,
      @Nullable String name,
      SourceMutation record,
      ArrivalOrder arrival,
      String reason) {
    WaitingRecords room = state.waiting();
    boolean hasPlace = name != null && room.find(line, name) != null;
    if (!hasPlace && (arrival == ArrivalOrder.REPLAYED || !room.hasRoomIn(line))) {
      throw new RefusedException(ErrorCode.INVALID_VALUE.error("%s", reason));
    }
    room.put(line, name, record, reason);
  }

  /**
   * Throws {@link RefusedException} for a replayed put if a delete that would explain what the
   * table lacks may have been forgotten.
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
