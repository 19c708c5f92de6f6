package dev.halite.sql.operators;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.plan.partition.SizeEstimator;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The memory that all steps of a query hold on the asking node, within one limit. */
final class QueryMemory {
  private final MemoryReservation reservation;
  private long total;

  QueryMemory(MemoryReservation reservation) {
    this.reservation = reservation;
  }

  /** The share of one step. The step's name and the remedy make the error. */
  Share newShare(Supplier<String> step, String remedy) {
    return new Share(step, remedy);
  }

  /** What one step holds. */
  final class Share {
    private final Supplier<String> step;
    private final String remedy;
    private long held;

    private Share(Supplier<String> step, String remedy) {
      this.step = step;
      this.remedy = remedy;
    }

    /** Throws LIMIT_EXCEEDED if the query now holds too much. */
    void grow(long bytes) {
      held += bytes;
      total += bytes;
      if (!reservation.fits(total)) {
        throw ErrorCode.LIMIT_EXCEEDED.error(
            "The query needs more than the %,d bytes of memory that it may use, at the step"
                + " \"%.200s\". %s",
            reservation.maxBytes(), step.get(), remedy);
      }
    }

    /** Accounts for a row that the step keeps in a hash table or a list. */
    void keep(@Nullable Object[] row) {
      grow(SizeEstimator.ofRow(Arrays.asList(row)));
    }

    /** Whether a step that can do with less should, to leave room for the others. */
    boolean isLarge() {
      return held > reservation.maxBytes() / 4
          || (total > reservation.maxBytes() / 2 && held > reservation.maxBytes() / 32);
    }

    /** For a structure that accounts for itself. */
    MemoryReservation newReservation() {
      return new MemoryReservation(Long.MAX_VALUE, new MemoryAccount(this::grow));
    }

    void release() {
      total -= held;
      held = 0;
    }
  }
}
