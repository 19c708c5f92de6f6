package dev.halite.topology.cluster;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Family;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.topology.barriers.VisibilityWaiter;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import dev.halite.topology.routing.RoutedResponse;
import dev.halite.topology.routing.Router;
import dev.halite.topology.writes.Seals;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the partitions of tables and indexes, on whichever nodes hold them.
 *
 * @param awaitRows returns once a table's rows show all that is now in its sources' topics and its
 *     write path
 */
public record ClusterPartitions(
    Router router,
    VisibilityWaiter visibility,
    BiConsumer<Table, Deadline> awaitRows,
    Seals seals,
    Clock clock)
    implements Partitions {
  @Override
  public Answers query(
      Table table,
      @Nullable Index index,
      Map<Integer, PartitionQuery> queries,
      boolean allowStale,
      Deadline deadline) {
    Map<Integer, PartitionResult> results = new TreeMap<>();
    Map<Integer, RoutedResponse> replies =
        router.ask(
            Router.Target.of(table, index, queries.keySet()),
            new PartitionRequest.Query(table, queries),
            allowStale,
            deadline.nextStep());
    Long mostBehind = null;
    for (Map.Entry<Integer, RoutedResponse> reply : replies.entrySet()) {
      results.put(reply.getKey(), ((PartitionResponse.Result) reply.getValue().answer()).result());
      Long behind = reply.getValue().recordsBehind();
      if (behind != null && (mostBehind == null || behind > mostBehind)) {
        mostBehind = behind;
      }
    }
    return new Answers(results, mostBehind);
  }

  @Override
  public List<Sizes> sizes(Table table, @Nullable Index index, Deadline deadline) {
    boolean repartitioned = index != null && index.isRepartitioned();
    return router
        .ask(
            Router.Target.all(table, repartitioned ? index : null),
            new PartitionRequest.Sizes(repartitioned ? null : index, clock.millis()),
            false,
            deadline)
        .entrySet()
        .stream()
        .map(
            reply ->
                new Sizes(
                    reply.getKey(),
                    reply.getValue().node(),
                    ((PartitionResponse.Slices) reply.getValue().answer()).slices()))
        .toList();
  }

  @Override
  public Map<String, Long> qualifiers(Table table, Family family, Deadline deadline) {
    Map<String, Long> total = new HashMap<>();
    router
        .ask(
            Router.Target.all(table, null),
            new PartitionRequest.Qualifiers(family.id()),
            PartitionResponse.Counts.class,
            deadline)
        .values()
        .forEach(
            answer ->
                answer
                    .counts()
                    .forEach((qualifier, rows) -> total.merge(qualifier, rows, Long::sum)));
    return total;
  }

  @Override
  public void awaitFresh(Table table, Deadline deadline) {
    awaitRows.accept(table, deadline);
    visibility.awaitIndexes(table, deadline);
    seals.successorOf(table, deadline).ifPresent(successor -> awaitFresh(successor, deadline));
  }
}
