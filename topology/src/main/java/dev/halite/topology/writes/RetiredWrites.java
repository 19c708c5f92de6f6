package dev.halite.topology.writes;

import com.google.common.collect.Maps;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.topology.barriers.VisibilityWaiter;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import dev.halite.topology.routing.Router;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Follows a request across changes of its table's layout. */
record RetiredWrites(Seals seals, Router router, VisibilityWaiter visibility) {
  /** As {@link Writes#tableOfRequest}. The barriers flush an attempt that is still in a topic. */
  Table tableOfRequest(Table table, String requestId, Deadline deadline) {
    for (Table retired : seals.catalog().latest().predecessorsOf(table)) {
      try {
        if (!outcomesIn(retired, requestId, deadline).isEmpty()) {
          return retired;
        }
      } catch (HaliteException failure) {
        if (!seals.catalog().latest().isGone(retired.id())) {
          throw failure;
        }
      }
    }
    return table;
  }

  /**
   * Waits for what a table has redirected of a request that it has handled, and returns the outcome
   * of that. With {@code visible}, it also waits for the indexes of the tables that it reached.
   */
  WriteOutcome awaitRedirected(Table table, String requestId, boolean visible, Deadline deadline) {
    Table successor = seals.successorOf(table, deadline).orElse(null);
    if (successor == null) {
      return WriteOutcome.NOTHING;
    }
    WriteOutcome outcome =
        outcomesIn(successor, MutationBatch.Request.redirecting(requestId).id(), deadline).stream()
            .reduce(WriteOutcome.NOTHING, WriteOutcome::plus);
    if (visible) {
      visibility.awaitIndexes(successor, deadline);
    }
    return outcome.plus(awaitRedirected(successor, requestId, visible, deadline));
  }

  private List<WriteOutcome> outcomesIn(Table table, String requestId, Deadline deadline) {
    visibility.awaitTable(table, deadline);
    Router.Target all = Router.Target.all(table, null);
    return router
        .ask(
            all,
            new PartitionRequest.Outcome(
                Maps.toMap(all.partitions(), partition -> -1L), requestId, Map.of()),
            PartitionResponse.Applied.class,
            deadline)
        .values()
        .stream()
        .flatMap(applied -> Stream.ofNullable(applied.outcome()))
        .toList();
  }
}
