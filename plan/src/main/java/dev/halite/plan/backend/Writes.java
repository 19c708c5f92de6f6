package dev.halite.plan.backend;

import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.WriteOutcome;
import org.jspecify.annotations.Nullable;

/** The one path by which statements and routes change rows. */
public interface Writes {
  /**
   * Starts a write to one table.
   *
   * @param requestId the client's idempotency key, if any
   */
  Writer open(Table table, @Nullable String requestId, Deadline deadline);

  /**
   * The table for which to bind a write: the given one, or the retired table that an earlier
   * attempt with this requestId reached. Only that table can tell what the attempt has applied.
   */
  default Table tableOfRequest(Table table, @Nullable String requestId, Deadline deadline) {
    return table;
  }

  /** One request's mutations, from one thread. Mutations of the same row apply in order. */
  interface Writer {
    /**
     * Adds a mutation whose keys may lie in any partitions. It may be sent at once, so check every
     * value first.
     */
    void add(Mutation mutation);

    /**
     * Makes every partition take part in this request, because a retry may find other rows. Each
     * partition then skips the retry and reports its first outcome. A visible write also waits for
     * every index partition. An implementation that always reaches every partition need not
     * override this.
     */
    default void spanAllPartitions() {}

    /**
     * Sends the remaining mutations and waits for the acknowledgement. Under DURABLE, plain puts
     * and deletes count as affected once Kafka has them; a write with a condition still waits for
     * the table's decision.
     */
    WriteOutcome finish(Ack ack);
  }

  /** When a write replies. */
  enum Ack {
    VISIBLE,
    DURABLE
  }
}
